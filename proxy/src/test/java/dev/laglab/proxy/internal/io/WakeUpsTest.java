package dev.laglab.proxy.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WakeUpsTest {
  private long nowNs = -7_000_000;
  private final WakeUps wakeUps = new WakeUps(nowNs);

  @Test
  void onlyShortWaitsInDenseTrafficAreStretched() {
    assertThat(after(100, 20_000, 5_000)).isEqualTo(50_000);
    assertThat(after(1, 20_000, 70_000)).isEqualTo(70_000);
    assertThat(after(1, 20_000, 0)).isZero();
  }

  @Test
  void sparseTrafficAndShortBurstsKeepExactWaits() {
    assertThat(after(100, 200_000, 5_000)).isEqualTo(5_000);
    after(100, 20_000, 5_000);
    assertThat(after(1, 2_000_000, 5_000)).isEqualTo(5_000);
    after(100, 2_000_000, 5_000);
    assertThat(after(10, 20_000, 5_000)).isEqualTo(5_000);
  }

  /** Takes turns at a steady gap, and returns the last one's wait. */
  private long after(int turns, long gapNs, long waitNs) {
    long givenNs = 0;
    for (int i = 0; i < turns; i++) {
      nowNs += gapNs;
      givenNs = wakeUps.stretch(waitNs, nowNs);
    }
    return givenNs;
  }
}
