package dev.laglab.netcode.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.laglab.netcode.time.internal.OffsetFilter;
import dev.laglab.netcode.time.internal.SlewedClock;
import dev.laglab.netcode.time.internal.SortedWindow;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ClockFiltersTest {
  private static final long MS = 1_000_000;

  private final OffsetFilter filter = new OffsetFilter();
  private final LongSummaryStatistics plain = new LongSummaryStatistics();
  private final SlewedClock clock = new SlewedClock(170 * MS);

  @Test
  void oneDelaySpikeMovesTheMeanButNotTheMedian() {
    Random random = new Random(1);
    for (int i = 0; i < 16; i++) {
      exchange(45 + random.nextInt(11), i == 9 ? 850 : 45 + random.nextInt(11));
    }
    System.out.printf(
        "Offset error after one 800 ms spike: median %.1f ms, plain mean %.1f ms%n",
        filter.offsetNs() / 1e6, plain.getAverage() / 1e6);
    assertThat(filter.offsetNs()).isCloseTo(0, within(2 * MS));
    assertThat(Math.abs(plain.getAverage())).isGreaterThan(20.0 * MS);
  }

  @Test
  void aMajorityOfSlowSamplesIsLeftOut() {
    for (int i = 0; i < 16; i++) {
      exchange(20, i < 3 ? 20 : 200);
    }
    assertThat(filter.offsetNs()).isZero();
  }

  @Test
  void theBestRoundTripAgesOutAfterARouteChange() {
    exchange(5, 5);
    for (int i = 0; i < 16; i++) {
      exchange(110, 90);
    }
    assertThat(filter.offsetNs()).isEqualTo(10 * MS);
  }

  @Test
  void aRoundTripOfZeroDoesNotSilenceTheOthers() {
    filter.add(900_000, 0);
    for (int i = 0; i < 8; i++) {
      filter.add(100_000, 300_000);
    }
    assertThat(filter.offsetNs()).isEqualTo(100_000);
  }

  @Test
  void smallErrorsSlewByATenth() {
    clock.advance(0, 0);
    assertThat(clock.advance(100 * MS, 200 * MS)).isEqualTo(110 * MS);
    assertThat(clock.advance(200 * MS, 100 * MS)).isEqualTo(200 * MS);
  }

  @Test
  void largeErrorsJumpAheadOrStandStill() {
    clock.advance(0, 0);
    assertThat(clock.advance(10 * MS, 1000 * MS)).isEqualTo(1000 * MS);
    assertThat(clock.advance(20 * MS, 20 * MS)).isEqualTo(1000 * MS);
  }

  @Property(seed = "1")
  void aWaitForASlewingClockEndsJustOnTime(@ForAll @LongRange(min = -50, max = 50) long errorMs) {
    clock.advance(0, 0);
    clock.advance(0, errorMs * MS);
    long wakeNs = clock.localTimeOf(16 * MS);
    assertThat(clock.advance(wakeNs, wakeNs + errorMs * MS)).isBetween(16 * MS, 16 * MS + 1000);
  }

  @Property(seed = "1")
  void aWindowHoldsTheLatestValuesInOrder(
      @ForAll @Size(min = 5) List<@LongRange(min = -9, max = 9) Long> values) {
    SortedWindow window = new SortedWindow(5);
    values.forEach(window::add);
    List<Long> sorted = values.stream().skip(values.size() - 5).sorted().toList();
    for (int i = 0; i < 5; i++) {
      assertThat(window.quantile(i / 4.0)).isEqualTo(sorted.get(i));
    }
  }

  /** The clocks agree, so any offset is an error. */
  private void exchange(long upMs, long downMs) {
    filter.add((upMs - downMs) * MS / 2, (upMs + downMs) * MS);
    plain.accept((upMs - downMs) * MS / 2);
  }
}
