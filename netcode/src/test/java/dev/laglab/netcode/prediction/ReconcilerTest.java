package dev.laglab.netcode.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.laglab.netcode.prediction.Dot.Nudge;
import dev.laglab.netcode.prediction.Reconciler.Outcome;
import dev.laglab.netcode.time.TickRate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReconcilerTest {
  private static final TickRate RATE = TickRate.of(60);

  private final List<Long> replayedTicks = new ArrayList<>();
  private final Reconciler<Dot, Nudge> me =
      new Reconciler<Dot, Nudge>(RATE, Dot::new, Nudge::new, this::step, 64).teleportDistance(50);

  @BeforeEach
  void walkTenTicks() {
    assertThat(me.correct(100, Dot.at(0))).isEqualTo(Outcome.STARTED);
    walk(101, 110, 1);
  }

  @Test
  void aTrueSnapshotCostsNoReplay() {
    assertThat(me.correct(104, Dot.at(4))).isEqualTo(Outcome.CONFIRMED);
    assertThat(me.predicted().x).isEqualTo(10);
    assertThat(me.confirmed().x).isEqualTo(4);
    assertThat(replayedTicks).isEmpty();
  }

  @Test
  void aPushIsReplayedFromItsTick() {
    assertThat(me.correct(107, Dot.at(27))).isEqualTo(Outcome.CORRECTED);
    assertThat(me.predicted().x).isEqualTo(30);
    assertThat(replayedTicks).containsExactly(108L, 109L, 110L);
    assertThat(me.stats().rollbacks()).isEqualTo(1);
    assertThat(me.stats().replayed()).isEqualTo(3);
    assertThat(me.stats().lastError()).isEqualTo(20);
    assertThat(me.stats().lastCorrection()).isEqualTo(20);
    assertThat(me.correct(109, Dot.at(29))).isEqualTo(Outcome.CONFIRMED);
  }

  @Test
  void correctionsMoveNothingAtOnceAndFadeWithinTheEaseTime() {
    assertThat(shown(0.25)).isEqualTo(9.25);
    me.correct(107, Dot.at(27));
    assertThat(shown(0.25)).isCloseTo(9.25, within(1e-9));
    walk(111, 112, 0);
    double midway = shown(0.5);
    assertThat(midway).isStrictlyBetween(12.0, 28.0);
    me.correct(110, Dot.at(40));
    assertThat(shown(0.5)).isCloseTo(midway, within(1e-9));
    walk(113, 124, 0);
    assertThat(shown(0.5)).isCloseTo(40 - 0.05 * (40 - midway), within(1e-9));
  }

  @Test
  void aTeleportIsShownAtOnce() {
    assertThat(me.correct(107, Dot.at(1007))).isEqualTo(Outcome.TELEPORTED);
    assertThat(shown(1)).isEqualTo(1010);
    walk(111, 111, 500);
    assertThat(shown(0.1)).as("a predicted teleport is not blended").isEqualTo(1510);
  }

  @Test
  void withoutEaseTimeOrAfterASnapNothingIsEased() {
    me.correct(106, Dot.at(16));
    me.snap();
    assertThat(shown(0)).isEqualTo(20);
    me.easeTime(Duration.ZERO).correct(107, Dot.at(27));
    assertThat(shown(1)).isEqualTo(30);
  }

  @Test
  void staleDuplicateAndForgottenSnapshotsAreIgnoredAndCounted() {
    me.correct(106, Dot.at(6));
    assertThat(me.correct(106, Dot.at(99))).isEqualTo(Outcome.STALE);
    assertThat(me.correct(104, Dot.at(99))).isEqualTo(Outcome.STALE);
    walk(111, 200, 0);
    assertThat(me.correct(136, Dot.at(11))).isEqualTo(Outcome.MISSED);
    assertThat(me.predicted().x).isEqualTo(10);
    assertThat(me.stats().ignored()).isEqualTo(2);
    assertThat(me.stats().misses()).isEqualTo(1);
    assertThat(me.correct(137, Dot.at(11))).isEqualTo(Outcome.CORRECTED);
    assertThat(me.predicted().x).isEqualTo(11);
  }

  @Test
  void skippedTicksRepeatTheLastInputAsTheServerDoes() {
    walk(120, 120, 5);
    assertThat(me.predicted().x).isEqualTo(24);
    walk(1_000_000_000_000L, 1_000_000_000_000L, 0);
    me.correct(999_999_999_997L, Dot.at(-100));
    assertThat(me.predicted().x).isEqualTo(-90);
  }

  @Test
  void aSnapshotFromAheadOfThePredictionIsAdopted() {
    me.correct(115, Dot.at(3));
    walk(111, 116, 1);
    assertThat(me.predicted().x).isEqualTo(4);
  }

  @Test
  void inputsBeforeTheFirstSnapshotAreKeptAndAResetForgetsTheOldServer() {
    me.reset();
    walk(8, 10, 2);
    assertThat(me.hasState()).isFalse();
    assertThat(me.correct(2, Dot.at(7))).isEqualTo(Outcome.STARTED);
    assertThat(me.predicted().x).isEqualTo(13);
  }

  @Test
  void aFactoryThatSharesOneInstanceIsRefused() {
    Dot shared = new Dot();
    assertThatThrownBy(() -> new Reconciler<>(RATE, () -> shared, Nudge::new, Dot::step))
        .hasMessage("The factory must return a new instance each time");
  }

  private void step(Dot dot, Nudge nudge, long tick) {
    dot.step(nudge, tick);
    if (me.isReplaying()) {
      replayedTicks.add(tick);
    }
  }

  private void walk(long first, long last, int by) {
    for (long tick = first; tick <= last; tick++) {
      me.predict(tick, Nudge.of(by));
    }
  }

  private double shown(double blend) {
    return me.show(blend, new Dot()).x;
  }
}
