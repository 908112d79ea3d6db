package game;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.simulation.VirtualNetwork;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import dev.laglab.testkit.junit.LinkTest;
import dev.laglab.testkit.junit.TestLink;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class JoinTest {
  private static final Protocol PROTOCOL = Protocol.of("my-game", 1);

  @LinkTest(
      value = {"gate", "bad"},
      seeds = {1, 2, 3})
  void joinsInVirtualTime(VirtualNetwork network) {
    Server server = Server.builder(PROTOCOL).start(network.listen());
    Client client = Client.builder(PROTOCOL).start(network.connect());
    network.run(Duration.ofSeconds(10), Duration.ofMillis(16), server::update, client::update);
    assertTrue(client.isReady());
  }

  @LinkTest(seeds = 1)
  void joinsThroughTheProxy(TestLink link) throws IOException {
    UdpServer socket = UdpTransport.builder().listen(new InetSocketAddress("127.0.0.1", 0));
    int port = link.proxyTo(socket.localAddress()).address().getPort();
    try (Server server = Server.builder(PROTOCOL).start(socket);
        Client client = Client.builder(PROTOCOL).start(UdpTransport.connect("127.0.0.1", port))) {
      while (!client.isReady() && client.closeReason().isEmpty()) {
        server.update();
        client.update();
        client.waitUntil(client.nowNs() + 1_000_000);
      }
      assertTrue(client.stats().roundTripNs() >= 90_000_000);
    }
  }

  @Test
  void dockersClientIsNotPulledIn() {
    assertThrows(
        ClassNotFoundException.class,
        () -> Class.forName("com.github.dockerjava.api.DockerClient"));
  }
}
