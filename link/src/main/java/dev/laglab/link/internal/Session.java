package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.settings.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One client's pair of links.
 *
 * @param <D> the host's handle for a datagram
 */
public final class Session<D> {
  private final Route route;
  private final long ordinal;
  private final Link<D> up;
  private final Link<D> down;
  private @Nullable Plan own;

  Session(Route route, long ordinal, Payloads<D> payloads) {
    this.route = route;
    this.ordinal = ordinal;
    this.up =
        new Link<>(
            new Passage<>(route, this::plan, Direction.UP), route, ordinal, Direction.UP, payloads);
    this.down =
        new Link<>(
            new Passage<>(route, this::plan, Direction.DOWN),
            route,
            ordinal,
            Direction.DOWN,
            payloads);
  }

  public long ordinal() {
    return ordinal;
  }

  public Link<D> link(Direction direction) {
    return direction == Direction.UP ? up : down;
  }

  /**
   * Gives this session settings of its own, or with null those of its route again. The host then
   * polls both links, as after {@link Route#change}.
   */
  public void change(@Nullable Settings settings, long nowNs) {
    up.catchUp(nowNs);
    down.catchUp(nowNs);
    own = settings == null ? null : route.planFor(settings, nowNs);
    up.catchUp(nowNs);
    down.catchUp(nowNs);
  }

  public boolean hasOwnSettings() {
    return own != null;
  }

  /** Returns the settings in force at this time. */
  public Settings settingsAt(long nowNs) {
    return plan().frameAt(nowNs).settings();
  }

  /** As {@link Route#notesAt}, for the settings in force. */
  public List<String> notesAt(long nowNs) {
    return plan().notesAt(nowNs);
  }

  private Plan plan() {
    return own != null ? own : route.plan();
  }
}
