package dev.laglab.netcode.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.netcode.time.TickRate;
import org.junit.jupiter.api.Test;

class StatsTest {
  @Test
  void aReconcilersCountsPrintAsALine() {
    Reconciler<Dot, Dot.Nudge> reconciler =
        new Reconciler<>(TickRate.of(60), Dot::new, Dot.Nudge::new, Dot::step);
    reconciler.correct(1, Dot.at(0));
    reconciler.predict(4, Dot.Nudge.of(1));
    reconciler.correct(2, Dot.at(0.5));

    assertThat(reconciler.stats())
        .hasToString(
            "rollbacks 1, replayed 2, misses 0, ignored 0, teleports 0, last error 0.5000");
  }

  @Test
  void inputCountsPrintAsALine() {
    InputStats stats = new InputStats();
    stats.used = 4;
    stats.repeated = 3;
    stats.late = 2;
    stats.early = 1;
    stats.depthNs = 35_000_000;

    assertThat(stats).hasToString("used 4, repeated 3, late 2, early 1, depth 35.0 ms");
  }
}
