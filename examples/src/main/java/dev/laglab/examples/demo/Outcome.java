package dev.laglab.examples.demo;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A whole run, as {@code --json} writes it.
 *
 * @param link the effective link settings; empty for a lone client, which cannot know them
 */
record Outcome(
    int format,
    String verdict,
    String mode,
    long seed,
    int seconds,
    Map<String, String> link,
    List<Result> clients) {
  private static final int FORMAT = 1;

  static Outcome of(String mode, Plan plan, Map<String, String> link, List<Result> clients) {
    boolean passed = clients.stream().allMatch(client -> client.failures().isEmpty());
    return new Outcome(
        FORMAT, passed ? "PASS" : "FAIL", mode, plan.seed(), plan.seconds(), link, clients);
  }

  static Outcome fromJson(String json) throws IOException {
    return new ObjectMapper().readValue(json, Outcome.class);
  }

  String toJson() throws IOException {
    return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(this);
  }

  int exitCode() {
    return verdict.equals("PASS") ? 0 : 1;
  }
}
