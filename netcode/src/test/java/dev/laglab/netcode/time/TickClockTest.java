package dev.laglab.netcode.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TickClockTest {
  private static final long MS = 1_000_000;

  private final TickClock clock = new TickClock(TickRate.of(60), 15);

  @ParameterizedTest
  @ValueSource(ints = {10, 59, 60, 144, 240})
  void anHourHasTheSameTicksAtAnyFrameRate(int fps) {
    long ticks = 0;
    for (long frame = 0; frame <= 3600L * fps; frame++) {
      clock.advanceTo(frame * 1000 * MS / fps);
      while (clock.next()) {
        ticks++;
      }
    }
    assertThat(ticks).isEqualTo(216_001);
    assertThat(clock.skipped()).isZero();
  }

  @Test
  void aStallRunsTheCapAndEndsInStep() {
    frame(0);
    assertThat(frame(3000)).hasSize(15).startsWith(166L).endsWith(180L);
    assertThat(clock.skipped()).isEqualTo(165);
    assertThat(frame(3017)).containsExactly(181L);
  }

  @Test
  void blendIsTheShareOfTheNextTickAndTimeNeverGoesBack() {
    assertThat(frame(1025)).containsExactly(61L);
    assertThat(clock.blend()).isCloseTo(0.5, within(1e-6));
    assertThat(frame(900)).isEmpty();
    assertThat(clock.blend()).isCloseTo(0.5, within(1e-6));
    assertThat(clock.nextDueNs()).isEqualTo(1_033_333_334);
  }

  @Property(seed = "1")
  void aTickIsDueAtItsTimeAndNotBefore(
      @ForAll @IntRange(min = 1, max = 1000) int hz,
      @ForAll @LongRange(min = -1000, max = 1L << 32) long tick) {
    TickRate rate = TickRate.of(hz);
    assertThat(rate.tickAt(rate.timeNs(tick))).isEqualTo(tick);
    assertThat(rate.tickAt(rate.timeNs(tick) - 1)).isEqualTo(tick - 1);
  }

  @Test
  void durationsRoundUpAndBadValuesAreNamed() {
    TickRate rate = TickRate.of(60);
    assertThat(rate.ticksIn(Duration.ZERO)).isZero();
    assertThat(rate.ticksIn(Duration.ofMillis(100))).isEqualTo(6);
    assertThat(rate.ticksIn(Duration.ofMillis(101))).isEqualTo(7);
    assertThatThrownBy(() -> TickRate.of(0)).hasMessage("A tick rate must be 1 to 1000, not 0");
    assertThatThrownBy(() -> rate.ticksIn(Duration.ofMillis(-1))).hasMessageContaining("0 to 60 s");
  }

  private List<Long> frame(long millis) {
    List<Long> ticks = new ArrayList<>();
    clock.advanceTo(millis * MS);
    while (clock.next()) {
      ticks.add(clock.tick());
    }
    return ticks;
  }
}
