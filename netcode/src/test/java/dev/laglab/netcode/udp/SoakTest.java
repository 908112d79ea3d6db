package dev.laglab.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Delivery;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Sequences;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.session.Session;
import dev.laglab.netcode.simulation.VirtualNetwork;
import dev.laglab.netcode.testing.Text;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.transport.SendStatus;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Reliable messages on all four channels, both ways, over a dreadful link. Every counter starts
 * just before it wraps. {@code make soak} raises the number of seeds and their length.
 */
class SoakTest {
  private static final String LINK =
      "delay=1s,jitter=200ms,keep-order=false,loss=25%,duplicate=25%,reorder=25%,reorder-delay=300ms";
  private static final int SECONDS = Integer.getInteger("laglab.soak.seconds", 120);
  private static final List<MessageType<Text>> RELIABLE =
      Stream.of(Channel.values())
          .map(
              channel ->
                  MessageType.of(20 + channel.ordinal(), channel, Delivery.RELIABLE, Text::new))
          .toList();
  private static final Protocol PROTOCOL =
      Protocol.of(
          "soak",
          1,
          Stream.concat(RELIABLE.stream(), Stream.of(Text.SNAPSHOT, Text.INPUT))
              .toArray(MessageType<?>[]::new));

  /** One direction: what its sender has sent, and its receiver seen. */
  private static final class Flow {
    final int[] sent = new int[RELIABLE.size()];
    final int[] received = new int[RELIABLE.size()];
    final BitSet inputs = new BitSet();
    int frames;
    int newestSnapshot = -1;

    void send(Session session, Peer peer, Random random) {
      int channel = random.nextInt(sent.length);
      // A game that sends on regardless meets back-pressure; this one keeps its backlog short.
      if (sent[channel] - received[channel] < 500
          && peer.send(Text.of(session, RELIABLE.get(channel), sent[channel], text(sent[channel])))
              == SendStatus.SENT) {
        sent[channel]++;
      }
      peer.send(Text.of(session, Text.SNAPSHOT, frames, ""));
      peer.send(Text.of(session, Text.INPUT, frames++, ""));
    }

    void receive(Message any) {
      Text message = (Text) any;
      MessageType<?> type = message.messageType();
      if (type == Text.SNAPSHOT) {
        assertThat(message.number).isGreaterThan(newestSnapshot);
        newestSnapshot = message.number;
      } else if (type == Text.INPUT) {
        assertThat(inputs.get(message.number)).as("seen before").isFalse();
        inputs.set(message.number);
      } else {
        assertThat(message.number).isEqualTo(received[type.channel().ordinal()]++);
        assertThat(message.text).isEqualTo(text(message.number));
      }
    }

    static String text(int number) {
      int length = number % 97 == 0 ? 5000 : number * 31 % 200;
      return (number + " ").repeat(length).substring(0, length);
    }
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("laglab.soak.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachReliableMessageArrivesExactlyOnceAndInOrder(int seed) {
    VirtualNetwork network = new VirtualNetwork(LinkSettings.parse(LINK + ",seed=" + seed));
    Duration patience = Duration.ofSeconds(60);
    UdpTransport.Builder udp =
        VirtualGame.udp(seed % 2 == 0).firstNumber((1L << 32) - 1000).timeout(patience);
    Server server =
        Server.builder(PROTOCOL).handshakeTimeout(patience).start(udp.listen(network.serverPort()));
    Client client =
        Client.builder(PROTOCOL)
            .handshakeTimeout(patience)
            .start(udp.connect(network.newClientPort(), network.serverAddress()));
    Flow up = new Flow();
    Flow down = new Flow();
    for (MessageType<?> type : PROTOCOL.types()) {
      server.on(type, (peer, message) -> up.receive(message));
      client.on(type, down::receive);
    }
    server.onJoined(Sequences::startBeforeTheWrap);
    client.onReady(() -> Sequences.startBeforeTheWrap(client.server()));
    Duration frame = Duration.ofMillis(16);
    network.run(patience, frame, client::update, server::update);
    Peer peer = server.peers().get(0);
    Random random = new Random(seed);

    network.run(
        Duration.ofSeconds(SECONDS),
        frame,
        () -> up.send(client, client.server(), random),
        client::update,
        () -> down.send(server, peer, random),
        server::update);
    network.run(Duration.ofSeconds(120), frame, client::update, server::update);

    assertThat(client.closeReason()).isEmpty();
    for (Flow flow : List.of(up, down)) {
      assertThat(flow.received).isEqualTo(flow.sent);
      assertThat(IntStream.of(flow.sent).sum()).isGreaterThan(flow.frames / 4);
      assertThat(flow.inputs.cardinality()).isGreaterThan(flow.frames * 7 / 10);
      assertThat(flow.newestSnapshot).isGreaterThan(flow.frames - 50);
    }
  }
}
