package dev.laglab.it.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import dev.laglab.netcode.udp.ServerKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessesTest {
  private static Child echo(Map<String, String> environment, String first, String key) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Machine.java(),
                "-cp",
                System.getProperty("java.class.path"),
                EchoProgram.class.getName(),
                first));
    if (key != null) {
      command.add(key);
    }
    return Child.start(environment, command);
  }

  private static void assertEchoed(Child client, Child server, int leastRoundTripMs)
      throws InterruptedException {
    assertThat(client.awaitExit()).as("%s", client).isZero();
    assertThat(client.out()).contains(EchoProgram.MESSAGES + " echoes, in order: true");
    assertThat(Integer.parseInt(client.awaitLine("^rtt (\\d+)").group(1)))
        .isGreaterThan(leastRoundTripMs);
    server.awaitLine("left CLOSED_BY_PEER: the player left");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoProcessesTalkThroughTheProxyOnABadLink(boolean encrypted) throws Exception {
    ServerKeys keys = ServerKeys.generate();
    try (Child server = echo(Map.of(), "server", encrypted ? keys.privateKey() : null);
        Child proxy =
            Child.laglab(
                "proxy --profile bad --seed 1 --listen 127.0.0.1:0 --to 127.0.0.1:"
                    + server.awaitLine("^listening (\\d+)").group(1));
        Child client =
            echo(Map.of(), "" + proxy.awaitProxyPort(), encrypted ? keys.publicKey() : null)) {
      assertEchoed(client, server, 190);
    }
  }

  @Test
  void aGameThatAsksIsDegradedByItsEnvironment() throws Exception {
    try (Child server = echo(Map.of(), "server", null);
        Child client =
            echo(
                Map.of("LAGLAB_PROFILE", "gate", "LAGLAB_SEED", "7"),
                server.awaitLine("^listening (\\d+)").group(1),
                null)) {
      assertEchoed(client, server, 85);
      assertThat(client.err()).contains("seed=7");
    }
  }
}
