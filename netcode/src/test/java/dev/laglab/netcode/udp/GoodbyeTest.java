package dev.laglab.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.netcode.testing.Text;
import dev.laglab.netcode.transport.Channel;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class GoodbyeTest {
  @Test
  void aKickFollowsATransferThatOutlastsEveryTimeout() {
    VirtualGame game = new VirtualGame("rtt=40ms,rate=100kbit");
    VirtualGame.Player player = game.join();
    game.server.broadcast(Text.of(game.server, Text.EVENT, "x".repeat(300_000)));
    game.server.kick(player.peer(), "time is up");

    assertThat(game.until(() -> player.log.contains("KICKED"))).isGreaterThan(20_000);
    assertThat(player.log).extracting(String::length).containsExactly(5, 300_000, 6);
  }

  @Test
  void theOtherSideCannotClaimThatThisOneClosed() {
    VirtualGame game = new VirtualGame("rtt=40ms");
    VirtualGame.Player player = game.join();
    byte[] closedLocally = HexFormat.of().parseHex("d7030000");
    for (Channel channel : Channel.values()) {
      player.peer().transport().sendReliable(channel, closedLocally, 0, closedLocally.length);
    }
    game.run(2000);

    assertThat(player.log).containsExactly("ready", "CLOSED_BY_PEER");
  }
}
