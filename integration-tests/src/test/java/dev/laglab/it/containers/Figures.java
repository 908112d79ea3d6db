package dev.laglab.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;

/** What the demo's clients measured, read from the JSON in their output. */
record Figures(String output) {
  /** A client sends 60 packets a second and gets 30. */
  private static final int PACKETS_PER_SECOND = 90;

  /** A busy machine can only add to a round trip; this much still tells the profiles apart. */
  private static final int SLACK_MS = 60;

  List<Double> all(String figure) {
    return Pattern.compile("\"" + figure + "\" : ([-0-9.E]+)")
        .matcher(output)
        .results()
        .map(match -> Double.parseDouble(match.group(1)))
        .toList();
  }

  double one(String figure) {
    assertThat(all(figure)).as(output).hasSize(1);
    return all(figure).get(0);
  }

  double lost() {
    return one("dropped_up") + one("dropped_down");
  }

  double lossPercent() {
    return 100 * lost() / (PACKETS_PER_SECOND * one("seconds"));
  }

  void assertRoundTrips(int clients, double askedMs) {
    assertThat(all("rtt_median_ms"))
        .as(output)
        .hasSize(clients)
        .allSatisfy(ms -> assertThat(ms).isBetween(0.9 * askedMs, askedMs + SLACK_MS));
  }
}
