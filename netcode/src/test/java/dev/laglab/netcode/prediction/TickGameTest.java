package dev.laglab.netcode.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.laglab.netcode.prediction.Dot.Nudge;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.wire.BitWriter;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TickGameTest {
  @Test
  void theServerSeesWhatTheClientSawWhenItActed() {
    DotGame game = new DotGame("profile=stress,loss=0%,seed=1").run(2);
    Map<Long, Double> seenAt = new HashMap<>();
    List<Double> differences = new ArrayList<>();
    List<Double> naiveDifferences = new ArrayList<>();
    Dot dot = new Dot();
    game.afterInput =
        () -> {
          game.view.sample(game.ticks.viewTick(), dot);
          seenAt.put(game.ticks.tick(), dot.x);
        };
    game.afterServerTick =
        () -> {
          Double seen = seenAt.get(game.serverTicks.tick());
          if (seen != null && game.history.rewind(game.serverTicks.viewTick(game.peer()), dot)) {
            differences.add(Math.abs(dot.x - seen));
            naiveDifferences.add(Math.abs(game.truth.x - seen));
          }
        };
    game.run(10);
    assertThat(differences).hasSizeGreaterThan(580).allMatch(difference -> difference < 0.05);
    assertThat(naiveDifferences).anyMatch(difference -> difference > 10);
  }

  @Test
  void aClientCannotRewindTheServerBeyondItsBound() {
    TickSettings<Nudge> strict = DotGame.TICKS.withMaxRewind(Duration.ofMillis(200));
    DotGame game = new DotGame("profile=gate,seed=1", strict, DotGame.TICKS, 0);
    game.ticks.renderTimeline().fixDelay(Duration.ofMillis(800));
    game.run(3);
    assertThat(game.serverTicks.viewTick(game.peer()))
        .isCloseTo(game.serverTicks.tick() - 12, within(1e-9));
  }

  @Test
  void aStalledServerSkipsWhatIsBeyondItsCatchUp() {
    for (int millis : new int[] {100, 500}) {
      TickSettings<Nudge> settings = DotGame.TICKS.withMaxCatchUp(Duration.ofMillis(millis));
      DotGame game = new DotGame("delay=50", settings, settings, 0).run(2);
      game.serverDueNs += 1_000_000_000;
      assertThat(game.run(3).serverTicks.skippedTicks())
          .isCloseTo(60 - millis * 60 / 1000, within(1L));
    }
  }

  @Test
  void aWiderInputMarginLengthensTheLeadByAsMuch() {
    TickSettings<Nudge> wide = DotGame.TICKS.withInputMargin(Duration.ofMillis(135));
    long usualNs = new DotGame("delay=50").run(10).ticks.leadNs();
    assertThat((new DotGame("delay=50", wide, wide, 0).run(10).ticks.leadNs() - usualNs) / 1e6)
        .isCloseTo(100, within(17.0));
  }

  @Test
  void aPushCostsOneRollback() {
    DotGame game = new DotGame("profile=gate,seed=1").run(2);
    game.truth.x += 100;
    game.run(2);
    assertThat(game.me.stats().rollbacks()).isEqualTo(1);
    assertThat(game.me.stats().replayed()).isBetween(7L, 11L);
  }

  @Test
  void aClientWithAnotherTickRateIsToldAndDoesNotRun() {
    TickSettings<Nudge> other = TickSettings.of(30, Nudge::new);
    DotGame game = new DotGame("profile=lan,seed=1", DotGame.TICKS, other, 0).run(2);
    assertThat(game.errors).singleElement().asString().contains("at 60 Hz", "client at 30 Hz");
    assertThat(game.ticks.isRunning()).isFalse();
  }

  @Test
  void misuseIsNamed() {
    DotGame game = new DotGame("profile=lan,seed=1").run(1);
    assertThatThrownBy(() -> game.ticks.submit(new Nudge())).hasMessageContaining("one input");
    Peer gone = game.peer();
    game.server.kick(gone, "bye");
    game.run(1);
    assertThatThrownBy(() -> game.serverTicks.input(gone)).hasMessageContaining("not a player");
    assertThatThrownBy(() -> DotGame.TICKS.withSnapshotEvery(0))
        .hasMessage("snapshotEvery must be 1 to 60, not 0");
  }

  @Test
  void nonsenseFromAPlayerIsCountedAndTheServerTicksOn() {
    DotGame game = new DotGame("profile=lan,seed=1").run(1);
    Random random = new Random(1);
    BitWriter out = new BitWriter(64);
    for (int i = 0; i < 600; i++) {
      out.reset();
      out.writeBits(DotGame.PROTOCOL.headerByte(), 8);
      out.writeBits(4 + i % 3, 8);
      for (int field = random.nextInt(4); field > 0; field--) {
        out.writeVarUlong(random.nextLong() >>> random.nextInt(64));
      }
      game.client.server().transport().sendUnreliable(out.array(), 0, out.byteLength());
      game.run(0.01);
    }
    assertThat(game.peer().stats().malformedMessages()).isGreaterThan(100);
    assertThat(game.errors).allMatch(error -> error.contains("does not read as it was written"));
    assertThat(game.serverTicks.tick()).isEqualTo(420);
  }

  @Test
  void aTickAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    DotGame game = new DotGame("profile=bad,seed=1").run(120);
    long rollbacks = game.me.stats().rollbacks();
    long least = Long.MAX_VALUE;
    // A pool below may still grow to a new peak now and then, but not in every stretch.
    for (int stretch = 0; stretch < 5; stretch++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      game.run(30);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(game.me.stats().rollbacks()).isGreaterThan(rollbacks + 20);
    assertThat(least).isZero();
  }
}
