package dev.laglab.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.session.ChannelStats;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.PeerStats;
import dev.laglab.netcode.testing.Text;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.transport.SendStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChannelsTest {
  /** Fills a channel's queue with a transfer from the server. */
  private static void fill(VirtualGame game, Peer peer) {
    String chunk = "x".repeat(20_000);
    while (peer.send(Text.of(game.server, Text.EVENT, chunk)) == SendStatus.SENT) {
      assertThat(peer.isConnected()).isTrue();
    }
  }

  @Test
  void neitherStateNorControlWaitsBehindALargeTransfer() {
    VirtualGame game = new VirtualGame("rtt=100ms,rate=2mbit");
    VirtualGame.Player player = game.join();
    fill(game, player.peer());
    game.run(3000);
    for (MessageType<Text> type : List.of(Text.SNAPSHOT, Text.CONTROL)) {
      player.peer().send(Text.of(game.server, type, type.toString()));

      assertThat(game.until(() -> player.log.contains(type.toString()))).isLessThan(50 + 60);
    }
    assertThat(player.log.size()).isBetween(20, 60);
  }

  @Test
  void aLostEventHoldsUpNoOtherChannel() {
    VirtualGame game = new VirtualGame("rtt=100ms");
    VirtualGame.Player player = game.join();
    player.tap.loses = datagram -> datagram.length > 500;
    player.send(Text.EVENT, "x".repeat(600));
    game.run(10);
    player.send(Text.EVENT, "behind");
    player.send(Text.CONTROL, "control");
    player.send(Text.SNAPSHOT, "state");
    game.run(60);

    assertThat(game.log).containsExactly("joined", "state", "control");
  }

  @Test
  void aFloodOfStateStarvesNoTransfer() {
    VirtualGame game = new VirtualGame("rtt=40ms");
    VirtualGame.Player player = game.join();
    player.send(Text.EVENT, "x".repeat(100_000));

    game.until(
        () -> {
          IntStream.range(0, 20).forEach(i -> player.send(Text.INPUT, "y".repeat(1000)));
          return game.log.stream().anyMatch(text -> text.length() == 100_000);
        });
    assertThat(game.network.nowNs()).isLessThan(3_000_000_000L);
  }

  @Test
  void manyMessagesShareADatagram() {
    VirtualGame game = new VirtualGame("rtt=40ms");
    VirtualGame.Player player = game.join();
    player.tap.sent.clear();
    for (MessageType<Text> type : List.of(Text.INPUT, Text.SNAPSHOT, Text.EVENT, Text.CONTROL)) {
      IntStream.range(0, 10).forEach(i -> player.send(type, "hello"));
    }
    player.client.flush();
    assertThat(player.tap.sent).hasSize(1);
    game.run(20);
    assertThat(game.log).hasSize(41);
  }

  @ParameterizedTest
  @CsvSource({
    "'rate=10mbit,rtt=100ms,loss=2%', 'rate=10mbit,rtt=100ms,loss=2%', 10, 50",
    "'rate=10mbit,rtt=60ms', 'rate=1mbit,rtt=60ms', 1, 30",
    "'rate=1mbit,rtt=60ms', 'rate=10mbit,rtt=60ms', 10, 30",
    "'rate=5mbit,rtt=40ms', 'rate=5mbit,rtt=200ms', 5, 100",
    "'rate=5mbit,rtt=60ms', 'rate=5mbit,rtt=60ms,outage=5s+2s', 5, 30"
  })
  void theBudgetFindsTheLinkAgainAfterAChangeWithoutFillingItsQueue(
      String before, String after, int megabits, int oneWayMs) {
    VirtualGame game = new VirtualGame(before);
    VirtualGame.Player player = game.join();
    Peer peer = player.peer();
    List<Long> waitsMs = new ArrayList<>();
    player.client.on(
        Text.INPUT, stamp -> waitsMs.add(game.network.nowNs() / 1_000_000 - stamp.number));
    long bytes = 0;
    for (int frame = 0; frame < 1500; frame++) {
      if (frame == 400) {
        game.network.setLink(LinkSettings.parse(after));
      } else if (frame == 1200) {
        bytes = player.client.stats().messageBytesReceived();
        waitsMs.clear();
      }
      fill(game, peer);
      peer.send(Text.of(game.server, Text.INPUT, (int) (game.network.nowNs() / 1_000_000), ""));
      game.server.flush();
      game.run(10);
    }
    Collections.sort(waitsMs);

    assertThat((player.client.stats().messageBytesReceived() - bytes) * 8 / 3e6)
        .isGreaterThan(0.8 * megabits);
    assertThat(waitsMs.get(waitsMs.size() / 2)).isLessThan(oneWayMs + 50);
  }

  @Test
  void statisticsMatchTheLink() {
    VirtualGame game = new VirtualGame("rtt=100ms,jitter=10ms,keep-order=false,up-loss=10%");
    VirtualGame.Player player = game.join();
    for (int i = 0; i < 3000; i++) {
      player.send(Text.EVENT, "x".repeat(200));
      game.run(10);
    }
    PeerStats stats = player.client.stats();
    ChannelStats events = stats.channel(Channel.EVENTS);
    long dropped = player.port.dropped(Direction.UP);
    assertThat(player.port.received(Direction.UP)).isEqualTo(player.tap.sent.size());

    assertThat(stats.roundTripNs() / 1e6).isCloseTo(100, within(8.0));
    assertThat(stats.jitterNs() / 1e6).isBetween(2.0, 15.0);
    assertThat(stats.loss()).isCloseTo(0.1, within(0.04));
    assertThat(events.loss()).isCloseTo(dropped / 3000.0, within(0.005));
    assertThat(events.resends()).isBetween(dropped * 8 / 10, dropped * 12 / 10);
    assertThat(events.messageBytesSent()).isEqualTo(3000 * 205);
    assertThat(events.wireBytesSent()).isBetween(3000L * 225, 3000L * 245);
    assertThat(stats.wireBytesSent())
        .isEqualTo(
            player.tap.sent.stream()
                .filter(sent -> sent.bytes()[0] >= 0)
                .mapToLong(sent -> sent.bytes().length + 28)
                .sum());
    assertThat(player.peer().stats().loss()).isZero();
  }

  @Test
  void theGamesOwnPayloadsShareTheConnection() {
    VirtualGame game = new VirtualGame("delay=0");
    game.server.onForeign((peer, data, offset, length) -> game.log.add("own " + data[offset]));
    VirtualGame.Player player = game.join();
    player.client.server().transport().sendReliable(Channel.EVENTS, new byte[] {42}, 0, 1);
    player.send(Text.EVENT, "library");
    game.run(10);

    assertThat(game.log).containsExactly("joined", "own 42", "library");
  }
}
