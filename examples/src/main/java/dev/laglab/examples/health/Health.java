package dev.laglab.examples.health;

import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.transport.CloseReason;
import dev.laglab.netcode.udp.UdpTransport;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * Tells whether a server's loop is running, without joining its game: it knocks as another
 * application, and a refusal is the sign of life.
 */
public final class Health {
  private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(5);
  private static final long FRAME_NS = TimeUnit.MILLISECONDS.toNanos(10);

  private Health() {}

  /** Takes {@code [HOST:]PORT}, or else LAGLAB_LISTEN. Exits with 0 if that server answers. */
  public static void main(String[] arguments) throws IOException {
    String address =
        arguments.length > 0 ? arguments[0] : System.getenv().getOrDefault("LAGLAB_LISTEN", "7777");
    int colon = address.lastIndexOf(':');
    String host =
        switch (address.substring(0, Math.max(colon, 0))) {
          case "", "0.0.0.0" -> "127.0.0.1";
          case "[::]" -> "::1";
          default -> address.substring(0, colon);
        };
    boolean alive = answers(host, Integer.parseInt(address.substring(colon + 1)));
    System.out.println((alive ? "ok, a server answers at " : "nothing answers at ") + address);
    System.exit(alive ? 0 : 1);
  }

  private static boolean answers(String host, int port) throws IOException {
    try (Client client =
        Client.builder(Protocol.of("health-check", 1))
            .autoReconnect(false)
            .start(UdpTransport.connect(host, port))) {
      long deadlineNs = client.nowNs() + PATIENCE_NS;
      while (client.closeReason().isEmpty() && client.nowNs() - deadlineNs < 0) {
        client.update();
        client.waitUntil(client.nowNs() + FRAME_NS);
      }
      return client
          .closeReason()
          .map(CloseReason::code)
          .filter(
              code -> code == CloseReason.Code.WRONG_APPLICATION || code == CloseReason.Code.FULL)
          .isPresent();
    }
  }
}
