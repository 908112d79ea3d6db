package dev.laglab.it.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unmodified third-party clients and servers, through the built jar. */
class RealProgramsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"native", "nio"})
  void irttMeasuresTheDelayAndTheLoss(String transport) throws Exception {
    String irtt = Machine.program("irtt");
    try (Namespace net = new Namespace()) {
      net.start(irtt, "server -b 127.0.0.1:2112 -i 0");
      net.awaitPort("udp", 2112);
      Child proxy =
          net.proxy(
              "--listen 3112 --to 127.0.0.1:2112 --up-delay 30ms --down-delay 60ms --up-loss 10% --seed 1 --transport "
                  + transport
                  + " --summary "
                  + folder.resolve("summary.json"));
      assertThat(
              net.start(
                      irtt,
                      "client -i 4ms -d 3s --wait=1500ms -l 200 -Q -o "
                          + folder.resolve("irtt.json")
                          + " 127.0.0.1:3112")
                  .awaitExit())
          .isZero();
      assertThat(proxy.stop()).isZero();

      JsonNode stats = JSON.readTree(folder.resolve("irtt.json").toFile()).get("stats");
      // The quickest datagram shows the link's delay, however busy the machine is.
      assertThat(stats.at("/send_delay/min").asDouble() / 1e6).isBetween(29.9, 33.0);
      assertThat(stats.at("/receive_delay/min").asDouble() / 1e6).isBetween(59.9, 63.0);
      assertThat(stats.get("upstream_loss_percent").asDouble()).isBetween(6.0, 14.0);
      assertThat(stats.get("downstream_loss_percent").asDouble()).isZero();
      JsonNode up = JSON.readTree(folder.resolve("summary.json").toFile()).at("/routes/0/up");
      // The proxy also sees irtt's opening and closing datagrams.
      assertThat(up.at("/dropped/loss").asInt())
          .isCloseTo(
              stats.get("packets_sent").asInt() - stats.get("packets_received").asInt(), within(2));
    }
  }

  @Test
  void twoPlayersStartAGameOfChocolateDoom() throws Exception {
    String doom = Machine.program("chocolate-doom");
    Path wad = Path.of("/usr/share/games/doom/freedoom1.wad");
    Machine.require(Files.exists(wad), "the package freedoom");
    Map<String, String> headless =
        Map.of(
            "SDL_VIDEODRIVER",
            "dummy",
            "SDL_AUDIODRIVER",
            "dummy",
            "HOME",
            folder.toString(),
            "XDG_DATA_HOME",
            folder.toString());
    try (Namespace net = new Namespace()) {
      net.start(headless, Machine.program("chocolate-server"), "-privateserver -port 2342");
      net.awaitPort("udp", 2342);
      Child proxy = net.proxy("--listen 3342 --to 127.0.0.1:2342 --delay 50ms --jitter 5ms");
      String player =
          "-oL "
              + doom
              + " -iwad "
              + wad
              + " -connect 127.0.0.1:3342 -nodes 2 -nosound -nogui -nodraw -warp 1 1";
      List<Child> players =
          List.of(net.start(headless, "stdbuf", player), net.start(headless, "stdbuf", player));
      assertThat(
              List.of(
                  players.get(0).awaitLine("player (\\d) of 2").group(1),
                  players.get(1).awaitLine("player (\\d) of 2").group(1)))
          .containsExactlyInAnyOrder("1", "2");
      assertThat(proxy.stop()).isZero();
      assertThat(proxy.err()).contains("2 sessions");
    }
  }

  @Test
  void iperf3NeedsTcpAndThenMeasuresTheRate() throws Exception {
    String iperf = Machine.program("iperf3");
    try (Namespace net = new Namespace()) {
      net.start(iperf, "-s -B 127.0.0.1 -p 5201");
      net.awaitPort("tcp", 5201);
      Child without = net.proxy("--listen 6200 --to 127.0.0.1:5201");
      net.start(iperf, "-u -c 127.0.0.1 -p 6200 -t 1");
      without.awaitLine("add --tcp");

      net.proxy("--listen 6201 --to 127.0.0.1:5201 --tcp --delay 20ms --rate 2mbit --queue 40kB");
      Child client = net.start(iperf, "-u -c 127.0.0.1 -p 6201 -t 2 -b 4M -l 1200 -J");
      assertThat(client.awaitExit()).as(client.toString()).isZero();
      JsonNode received = JSON.readTree(client.out()).at("/end/sum_received");
      assertThat(received.get("bits_per_second").asDouble()).isBetween(1.5e6, 2.3e6);
      assertThat(received.get("lost_percent").asDouble()).isBetween(35.0, 60.0);
    }
  }

  @Test
  void tftpFetchesAFileFromAServerThatAnswersFromANewPort() throws Exception {
    String tftp = Machine.program("tftp");
    byte[] bytes = new byte[20_000];
    new Random(1).nextBytes(bytes);
    Files.write(folder.resolve("f"), bytes);
    try (Namespace net = new Namespace()) {
      net.start(Machine.program("in.tftpd"), "-L -u root -a :6969 -s " + folder);
      net.awaitPort("udp", 6969);
      net.proxy("--listen 7969 --to 127.0.0.1:6969 --follow-port --delay 10ms --jitter 5ms");
      net.start(tftp, "-m binary 127.0.0.1 7969 -c get f " + folder.resolve("copy")).awaitExit();
      assertThat(folder.resolve("copy")).hasBinaryContent(bytes);
    }
  }
}
