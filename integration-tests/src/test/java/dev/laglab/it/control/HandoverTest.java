package dev.laglab.it.control;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laglab.config.Scenarios;
import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.simulation.VirtualNetwork;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.transport.ClientTransport;
import dev.laglab.netcode.transport.Transport;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The netcode's session lives through the same shipped scenario in real and in virtual time. */
class HandoverTest {
  private static final MessageType<Count> COUNT = MessageType.of(16, Channel.EVENTS, Count::new);
  private static final Protocol PROTOCOL = Protocol.of("handover", 1, COUNT);
  private static final long FRAME_NS = 20_000_000;

  /** Ten seconds of frames, which reach past the cut and the rebind. */
  private static final int COUNTS = 500;

  @Test
  void aSessionSurvivesThroughTheRealProxy() throws Exception {
    UdpServer socket = UdpTransport.builder().listen(new InetSocketAddress(Lab.LOOPBACK, 0));
    try (Lab lab = new Lab()) {
      lab.start(
          Map.of(),
          "--listen 0 --control 0 --scenario handover --seed 7 --to 127.0.0.1:"
              + socket.localAddress().getPort());
      Game game = new Game(socket, UdpTransport.connect("127.0.0.1", lab.port));
      String firstSource = null;
      while (game.echoed.size() < COUNTS && game.events.size() < 2) {
        game.frame();
        game.client.waitUntil(game.client.nowNs() + FRAME_NS);
        if (firstSource == null && game.client.isReady()) {
          firstSource = lab.get("/routes/default/sessions/1").get("source").asText();
        }
      }
      game.assertUnbroken();
      JsonNode session = lab.get("/routes/default/sessions/1");
      assertThat(session.get("source").asText()).isNotEqualTo(firstSource);
      assertThat(session.at("/up/dropped/outage").asInt()).isPositive();
      game.server.close();
      game.client.close();
    }
  }

  @Test
  void theVirtualNetworkReplaysItExactly() {
    assertThat(playVirtually()).contains("outage").isEqualTo(playVirtually());
  }

  private static String playVirtually() {
    VirtualNetwork network =
        new VirtualNetwork(Scenarios.play("handover", LinkSettings.parse("seed=7")));
    Game game = new Game(network.listen(), network.connect());
    network.run(Duration.ofSeconds(14), Duration.ofNanos(FRAME_NS), game::frame);
    game.assertUnbroken();
    return network.summary();
  }

  /** The client counts, reliably, and the server sends each number back. */
  private static final class Game {
    final List<String> events = new ArrayList<>();
    final List<Integer> echoed = new ArrayList<>();
    final Server server;
    final Client client;
    private int sent;

    Game(Transport listening, ClientTransport connecting) {
      server = Server.builder(PROTOCOL).start(listening);
      client = Client.builder(PROTOCOL).start(connecting);
      server.onJoined(peer -> events.add("joined"));
      server.onLeft((peer, reason) -> events.add("left: " + reason));
      server.on(COUNT, (peer, count) -> peer.send(server.create(COUNT).of(count.number)));
      client.onClosed(reason -> events.add("closed: " + reason));
      client.on(COUNT, count -> echoed.add(count.number));
    }

    void frame() {
      if (client.isReady() && sent < COUNTS) {
        client.send(client.create(COUNT).of(sent++));
      }
      client.update();
      server.update();
    }

    void assertUnbroken() {
      assertThat(events).containsExactly("joined");
      assertThat(echoed).isEqualTo(IntStream.range(0, COUNTS).boxed().toList());
    }
  }

  private static final class Count extends Message {
    int number;

    Count of(int value) {
      number = value;
      return this;
    }

    @Override
    public void write(BitWriter out) {
      out.writeVarUint(number);
    }

    @Override
    public void read(BitReader in) {
      number = in.readVarUint();
    }
  }
}
