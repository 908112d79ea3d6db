package dev.laglab.it.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpTest {
  @TempDir Path folder;

  @Test
  void aPlainProxyLoadsNoParserHttpOrMetrics() throws Exception {
    Map<String, String> verbose =
        Map.of("LAGLAB_JAVA_OPTS", "-Xlog:class+load:file=" + folder.resolve("classes"));
    try (Lab lab = new Lab();
        Child proxy =
            Child.laglab(verbose, "proxy --listen 0 --profile gate --to " + lab.target())) {
      proxy.awaitProxyPort();
      assertThat(proxy.stop()).isZero();
    }
    assertThat(Files.readAllLines(folder.resolve("classes")))
        .anyMatch(line -> line.contains("ProxyCommand"))
        .filteredOn(
            line -> line.matches(".*(jackson|snakeyaml|prometheus|codec\\.http|net\\.http).*"))
        .isEmpty();
  }

  @Test
  void beyondLoopbackAllButHealthAndMetricsNeedTheToken() throws Exception {
    try (Child refused = Child.laglab("proxy --control 0.0.0.0:0")) {
      assertThat(refused.awaitExit()).isEqualTo(2);
      assertThat(refused.err()).contains("needs a token");
    }
    try (Lab lab = new Lab()) {
      lab.start(
          Map.of(
              "LAGLAB_TOKEN", "s3cret", "LAGLAB_CONTROL", "0.0.0.0:0", "LAGLAB_SCENARIO", "Tunnel"),
          "--listen 0 --to " + lab.target());
      String host = "Host: proxy.example:8474";
      String token = "Authorization: Bearer s3cret";
      assertThat(lab.http("GET /health", "", host).status()).isEqualTo(200);
      assertThat(lab.http("GET /metrics", "", host).status()).isEqualTo(200);
      assertThat(lab.http("GET /", "").status()).isEqualTo(401);
      assertThat(lab.http("GET /routes", "").status()).isEqualTo(401);
      assertThat(lab.http("DELETE /routes/default", "", token + "s").status()).isEqualTo(401);
      assertThat(
              lab.http("DELETE /routes/default", "", token, "Origin: http://game.example").status())
          .isEqualTo(403);
      assertThat(lab.http("GET /routes/default", "", host, token).json().get("command").asText())
          .contains("--scenario tunnel");

      String health = "status --health --control 0.0.0.0:" + lab.controlPort;
      try (Child check = Child.laglab(health)) {
        assertThat(check.awaitExit()).as(check.toString()).isZero();
      }
      assertThat(lab.proxy.stop()).isZero();
      try (Child check = Child.laglab(health)) {
        assertThat(check.awaitExit()).isEqualTo(1);
        assertThat(check.err()).contains("nothing answers");
      }
    }
  }

  @Test
  void validateNamesTheLineOfAMistake() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("lift.yaml"), "steps:\n- {at: 1s, ramp: {rate: 1mbit}, over: 1s}\n");
    try (Child bad = Child.laglab("validate " + file);
        Child good = Child.laglab("validate --rate 5mbit " + file)) {
      assertThat(bad.awaitExit()).isEqualTo(2);
      assertThat(bad.err()).contains("lift.yaml line 2", "set a rate first").hasLineCount(1);
      assertThat(good.awaitExit()).isZero();
      assertThat(good.out()).contains("scenario 'lift', 1 step, once");
    }
  }
}
