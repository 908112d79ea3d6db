package dev.laglab.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Child;
import dev.laglab.it.agent.app.AeronGame;
import dev.laglab.it.agent.app.KryoNetGame;
import dev.laglab.it.agent.app.NetcodeGame;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Network libraries, as they are, measure the link that the agent was asked for. */
class ProgramsTest {
  @TempDir Path folder;

  /** A count, and a time in milliseconds. */
  private record Figures(int count, int millis) {
    static Figures of(Child child, String name) throws InterruptedException {
      Matcher line = child.awaitLine("^" + name + " (\\d+) (\\d+)$");
      System.out.println("under the agent: " + line.group());
      return new Figures(Integer.parseInt(line.group(1)), Integer.parseInt(line.group(2)));
    }
  }

  private static String freePort() throws IOException {
    try (ServerSocket tcp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return Integer.toString(tcp.getLocalPort());
    }
  }

  @Test
  void kryoNetLosesAndDelaysUdpAndNotTcp() throws Exception {
    Jvm jvm =
        Jvm.of(17)
            .libraries("(kryo|minlog|objenesis|jsonbeans).*")
            .agent("up-delay=100,down-delay=50,up-loss=20%,receive=true,seed=1");
    try (Child child = jvm.start(KryoNetGame.class, freePort())) {
      assertThat(Figures.of(child, "udp").count).isBetween(145, 175);
      assertThat(Figures.of(child, "udp").millis).isBetween(150, 290);
      assertThat(Figures.of(child, "tcp").count).isEqualTo(200);
      assertThat(Figures.of(child, "tcp").millis).isLessThan(50);
    }
  }

  @Test
  void aeronIsDelayedAndRepairsItsLosses() throws Exception {
    Path summary = folder.resolve("summary.json");
    Jvm jvm =
        Jvm.of(17)
            .libraries("aeron-.*")
            .option("--add-opens=java.base/sun.nio.ch=ALL-UNNAMED")
            .agent("up-delay=20,down-delay=10,up-drop=20-29,receive=true,summary=" + summary);
    try (Child child =
        jvm.start(AeronGame.class, freePort(), folder.resolve("driver").toString())) {
      assertThat(Figures.of(child, "aeron").millis).isBetween(30, 500);
      assertThat(Figures.of(child, "aeron").count).isPositive();
      assertThat(child.awaitExit()).isZero();
      assertThat(Jvm.route(summary).at("/up/dropped/drop").asInt()).isBetween(10, 20);
    }
  }

  @Test
  void theNetcodeMeasuresTheRoundTripAndTheLoss() throws Exception {
    UdpServer transport = UdpTransport.builder().listen(new InetSocketAddress("127.0.0.1", 0));
    Jvm jvm =
        Jvm.of(25).libraries("laglab-netcode.*").agent("rtt=200,up-loss=20%,receive=true,seed=1");
    try (Server server = Server.builder(NetcodeGame.PROTOCOL).start(transport);
        Child child = jvm.start(NetcodeGame.class, "" + transport.localAddress().getPort())) {
      while (child.process().isAlive()) {
        server.update();
        server.waitUntil(server.nowNs() + 4_000_000);
      }
      assertThat(Figures.of(child, "netcode").millis).isBetween(195, 390);
      assertThat(Figures.of(child, "netcode").count).isBetween(5, 50);
    }
  }
}
