package dev.laglab.netcode.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.laglab.netcode.prediction.Dot.Nudge;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimelinesTest {
  private static final long SECOND = 1_000_000_000L;
  private static final String JITTERY = "profile=gate,loss=0%,seed=1";

  @ParameterizedTest
  @CsvSource({"10, 270", "60, 110", "240, 97"})
  void anyFrameRateSendsEveryInputInTime(int fps, double mostLeadMs) {
    DotGame game = new DotGame("profile=gate,seed=2");
    game.fps = fps;
    game.run(4).measureAfresh();
    long used = game.inputs().used();
    long repeated = game.inputs().repeated();
    game.run(20);

    assertThat(game.inputs().repeated()).isEqualTo(repeated);
    assertThat(game.inputs().used() - used).isEqualTo(1200);
    assertThat(game.ticks.skippedTicks()).isZero();
    assertThat(game.leadMs.getAverage()).isLessThan(mostLeadMs);
    assertThat(game.viewDelayMs.getMax()).isLessThan(130);
    assertThat(game.view.samples(Sample.HELD)).isZero();
    assertThat(game.client.timeSync().roundTripNs() / 1e6).isCloseTo(100, within(5.0));
  }

  @Test
  void noInputIsLateFromTheFirstOn() {
    for (int seed = 1; seed <= 20; seed++) {
      DotGame game = new DotGame("profile=gate,loss=0%,seed=" + seed).run(2);
      assertThat(game.inputs().late() + game.inputs().repeated()).isZero();
      assertThat(game.me.stats().rollbacks()).isZero();
      assertThat(game.view.samples(Sample.HELD)).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 15, 60})
  void zeroRoundTripAt15HzMakesNoInputLate(int fps) {
    TickSettings<Nudge> slow = TickSettings.of(15, Nudge::new);
    DotGame game = new DotGame("profile=clean", slow, slow, 0);
    game.fps = fps;
    game.run(60);
    assertThat(game.inputs().used()).isGreaterThan(880);
    assertThat(game.inputs().late() + game.inputs().repeated()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {-200, 200})
  void clocksThatDriftForAnHourStayInStep(int ppm) {
    DotGame game = new DotGame(JITTERY, DotGame.TICKS, DotGame.TICKS, ppm).run(3600);
    assertThat(game.syncErrorMs.getMax()).isLessThan(5);
    assertThat(game.syncErrorMs.getAverage()).isLessThan(1);
    assertThat(game.inputs().used()).isGreaterThan(215_900);
    assertThat(game.inputs().repeated()).isZero();
    assertThat(game.leadMs.getMax()).isLessThan(100);
    assertThat(game.view.samples(Sample.HELD) + game.view.samples(Sample.EXTRAPOLATED)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"up-delay", "down-delay"})
  void oneDelaySpikeMovesNoClock(String spike) {
    DotGame game = new DotGame(JITTERY).run(5);
    game.measureAfresh();
    // The link stalls for 400 ms, and then delivers everything at once.
    for (int delayMs = 450; delayMs >= 50; delayMs -= 10) {
      game.setLink(JITTERY + "," + spike + "=" + delayMs);
      game.run(0.01);
    }
    game.run(5);
    assertThat(game.inputs().repeated() + game.view.samples(Sample.HELD)).isPositive();
    assertThat(game.syncErrorMs.getMax()).isLessThan(3);
    assertThat(game.leadMs.getMax()).isLessThan(100);
    assertThat(game.viewDelayMs.getMax()).isLessThan(135);
  }

  @Test
  void theRoundTripStepsFrom40To200AndBack() {
    DotGame game = new DotGame("rtt=40ms,jitter=2ms,seed=1").run(5);
    expectSettledAt(game, 20);
    game.setLink("rtt=200ms,jitter=2ms");
    game.run(1.5);
    assertThat(game.inputs().late()).isBetween(1L, 60L);
    expectSettledAt(game, 100);
    long repeated = game.inputs().repeated();
    game.setLink("rtt=40ms,jitter=2ms");
    game.run(3);
    expectSettledAt(game, 20);
    assertThat(game.inputs().repeated()).isEqualTo(repeated);
  }

  @Test
  void theLeadFollowsTheWayUpAndNotHalfTheRoundTrip() {
    DotGame game = new DotGame("up-delay=180ms,down-delay=20ms").run(4);
    long repeated = game.inputs().repeated();
    game.measureAfresh();
    game.run(5);
    assertThat(game.inputs().repeated()).isEqualTo(repeated);
    assertThat(game.leadMs.getAverage()).isCloseTo(215, within(1.0));
    assertThat(game.inputs().depthNs() / 1e6).isCloseTo(35, within(1.0));
  }

  @Test
  void theGameCanFixTheViewsDelay() {
    DotGame game = new DotGame(JITTERY).run(2);
    game.ticks.renderTimeline().fixDelay(Duration.ofMillis(200));
    game.run(1).measureAfresh();
    assertThat(game.run(2).viewDelayMs.getAverage()).isCloseTo(200, within(3.0));
    game.ticks.renderTimeline().adaptDelay();
    assertThat(game.run(1).ticks.renderTimeline().delayNs() / 1e6).isCloseTo(124, within(4.0));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSideThatPausesForThreeSecondsResyncs(boolean serverPauses) {
    DotGame game = new DotGame(JITTERY).run(5);
    game.serverDueNs += serverPauses ? 3 * SECOND : 0;
    game.clientDueNs += serverPauses ? 0 : 3 * SECOND;
    game.run(3.6);
    assertThat(serverPauses ? game.serverTicks.skippedTicks() : game.ticks.skippedTicks())
        .isBetween(160L, 170L);
    expectSettledAt(game, 53);
    assertThat(game.client.id()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSideThatPausesBeyondTheTimeoutReconnectsAndResyncs(boolean serverPauses) {
    DotGame game = new DotGame(JITTERY).run(5);
    game.serverDueNs += serverPauses ? 12 * SECOND : 0;
    game.clientDueNs += serverPauses ? 0 : 12 * SECOND;
    game.run(30);
    assertThat(game.client.closeReason()).isPresent();
    assertThat(game.client.id()).isEqualTo(2);
    expectSettledAt(game, 53);
  }

  @Test
  void aRestartedServerStartsEveryClockAgain() {
    DotGame game = new DotGame(JITTERY).run(60);
    game.server.close();
    game.startServer();
    game.run(14);
    assertThat(game.ticks.tick()).isBetween(840L, 850L);
    expectSettledAt(game, 53);
  }

  private static void expectSettledAt(DotGame game, double oneWayMs) {
    long missed = game.inputs().repeated() + game.view.samples(Sample.HELD);
    long rollbacks = game.me.stats().rollbacks();
    game.measureAfresh();
    game.run(5);
    assertThat(game.inputs().repeated() + game.view.samples(Sample.HELD)).isEqualTo(missed);
    assertThat(game.me.stats().rollbacks()).isEqualTo(rollbacks);
    assertThat(game.leadMs.getAverage()).isCloseTo(oneWayMs + 35, within(4.0));
    assertThat(game.viewDelayMs.getAverage()).isCloseTo(oneWayMs + 70, within(4.0));
    assertThat(game.syncErrorMs.getMax()).isLessThan(3);
    assertThat(game.errors).isEmpty();
  }
}
