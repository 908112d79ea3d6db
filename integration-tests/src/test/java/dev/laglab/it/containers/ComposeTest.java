package dev.laglab.it.containers;

import static dev.laglab.it.Commands.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** docker-compose.yml, as {@code make compose} runs it. */
@Tag("containers")
class ComposeTest {
  private static final String PROJECT = "laglab-test-" + ProcessHandle.current().pid();

  private Child compose;

  @AfterEach
  void letItCleanUp() throws InterruptedException {
    if (compose != null) {
      compose.stop();
      assertThat(run("docker", "ps", "-aq", "--filter", "name=" + PROJECT)).isEmpty();
    }
  }

  @Test
  void clientsReachTheServerOnlyThroughTheProxy() throws Exception {
    start(
        Map.of(
            "LAGLAB_PROFILE", "bad",
            "LAGLAB_SEED", "7",
            "LAGLAB_LOS", "50%",
            "ARGS", "--seconds 6 --json -"));
    Matcher dashboard = compose.awaitLine("^Dashboard: (http://127.0.0.1:\\d+)/#token=(\\w+)");
    String serverAddress =
        Docker.inspect(
            PROJECT + "-server-1", "{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}");
    try (Child around = Docker.knock(PROJECT + "_front", serverAddress + ":7777")) {
      HttpURLConnection routes =
          (HttpURLConnection) URI.create(dashboard.group(1) + "/routes").toURL().openConnection();
      routes.setRequestProperty("Authorization", "Bearer " + dashboard.group(2));
      assertThat(routes.getResponseCode()).isEqualTo(200);
      assertThat(
              Docker.inspect(
                  PROJECT + "-client-2",
                  "{{range $name, $_ := .NetworkSettings.Networks}}{{$name}}{{end}}"))
          .isEqualTo(PROJECT + "_front");
      assertThat(run("docker", "network", "inspect", "-f", "{{.Internal}}", PROJECT + "_front"))
          .isEqualTo("true");
      assertThat(around.awaitExit()).isOne();
      assertThat(around.out()).startsWith("nothing answers");
    }
    assertThat(compose.awaitExit()).as(compose::toString).isZero();
    Figures figures = new Figures(compose.out());
    figures.assertRoundTrips(2, 250);
    assertThat(figures.all("dropped_up")).allSatisfy(lost -> assertThat(lost).isBetween(2.0, 70.0));
    assertThat(compose.out()).contains("2 sessions, seed 7").endsWith("PASS");
    assertThat(compose.toString()).contains("ignoring the unknown variable 'LAGLAB_LOS'");
  }

  @Test
  void theAgentProfileTakesAnySettingAndAFailedVerdictIsTheExitCode() throws Exception {
    start(
        Map.of(
            "COMPOSE_PROFILES", "agent",
            "CLIENTS", "1",
            "LAGLAB_DOWN_DELAY", "150ms",
            "ARGS", "--seconds 3 --no-reconcile --json -"));
    compose.awaitLine("^== client 1 of 1");
    assertThat(run("docker", "ps", "-aq", "--filter", "name=" + PROJECT + "-proxy")).isEmpty();
    assertThat(compose.awaitExit()).as(compose::toString).isOne();
    new Figures(compose.out()).assertRoundTrips(1, 200);
    assertThat(compose.out()).endsWith("FAIL");
  }

  private void start(Map<String, String> settings) throws InterruptedException {
    Map<String, String> variables = new HashMap<>(Docker.requireImages());
    variables.putAll(Map.of("COMPOSE_PROJECT_NAME", PROJECT, "DASHBOARD_PORT", "0"));
    variables.putAll(settings);
    compose = Child.start(variables, List.of(Machine.ROOT.resolve("deploy/compose.sh").toString()));
  }
}
