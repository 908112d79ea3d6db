package dev.laglab.it.agent.app;

import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.PeerStats;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.udp.UdpTransport;
import java.util.concurrent.atomic.AtomicBoolean;

/** Joins a server, and prints the round trip and the loss that the netcode measures. */
public final class NetcodeGame {
  public static final Protocol PROTOCOL = Protocol.of("agent-test", 1);

  private NetcodeGame() {}

  public static void main(String[] arguments) throws Exception {
    Client client =
        Client.builder(PROTOCOL)
            .start(UdpTransport.connect("127.0.0.1", Integer.parseInt(arguments[0])));
    AtomicBoolean ready = new AtomicBoolean();
    client.onReady(() -> ready.set(true));
    for (int frames = 0; frames < 500; frames += ready.get() ? 1 : 0) {
      client.update();
      client.waitUntil(client.nowNs() + 4_000_000);
    }
    PeerStats stats = client.server().stats();
    System.out.println(
        "netcode " + Math.round(stats.loss() * 100) + " " + stats.roundTripNs() / 1_000_000);
  }
}
