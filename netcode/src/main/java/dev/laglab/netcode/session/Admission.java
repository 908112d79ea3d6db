package dev.laglab.netcode.session;

import java.util.Optional;

/** The game's own check of a player who has passed the application, version and room checks. */
@FunctionalInterface
public interface Admission {
  /**
   * Returns the reason to show to a refused player, or nothing to admit them. The candidate has a
   * name, a token and a transport, but no id yet. An exception refuses the player.
   */
  Optional<String> refusal(Peer candidate);
}
