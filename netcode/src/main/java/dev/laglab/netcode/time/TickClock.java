package dev.laglab.netcode.time;

import java.util.Objects;

/**
 * Turns frames of any length into fixed ticks.
 *
 * <pre>{@code
 * clock.advanceTo(timeNs);
 * while (clock.next()) {
 *   simulate(clock.tick());
 * }
 * draw(clock.blend());
 * }</pre>
 *
 * <p>A tick's number follows from the time alone. After a stall the clock skips the numbers that
 * its cap leaves out, so it is at once back in step with every other clock on the same time.
 */
public final class TickClock {
  private final TickRate rate;
  private final int maxCatchUp;
  private boolean started;
  private long timeNs;
  private long tick = -1;
  private long skipped;

  /** Makes a clock that runs at most {@code maxCatchUp} ticks in one frame. */
  public TickClock(TickRate rate, int maxCatchUp) {
    if (maxCatchUp < 1) {
      throw new IllegalArgumentException("maxCatchUp must be at least 1, not " + maxCatchUp);
    }
    this.rate = Objects.requireNonNull(rate, "rate");
    this.maxCatchUp = maxCatchUp;
  }

  /** Starts a frame. The first call makes one tick due; a time that goes back changes nothing. */
  public void advanceTo(long timeNs) {
    if (!started) {
      started = true;
      this.timeNs = timeNs;
      tick = rate.tickAt(timeNs) - 1;
    }
    this.timeNs = Math.max(this.timeNs, timeNs);
    long excess = Math.max(0, rate.tickAt(this.timeNs) - tick - maxCatchUp);
    tick += excess;
    skipped += excess;
  }

  /** Moves on to the next tick, if one is due. */
  public boolean next() {
    if (!started || tick >= rate.tickAt(timeNs)) {
      return false;
    }
    tick++;
    return true;
  }

  /** Returns the tick that {@link #next} moved to, or -1 before the first frame. */
  public long tick() {
    return tick;
  }

  /** Returns how far the frame is into the next tick, 0 to 1: the blend of the last two states. */
  public double blend() {
    return started ? Math.max(0, Math.min(1, rate.ticks(timeNs - rate.timeNs(tick)))) : 0;
  }

  /** Returns when the next tick is due, on the time that {@link #advanceTo} is given. */
  public long nextDueNs() {
    return rate.timeNs(tick + 1);
  }

  /** Returns the number of ticks that the cap has discarded. */
  public long skipped() {
    return skipped;
  }

  /** Forgets the time, so that the next frame may start anywhere, as with a new server. */
  public void reset() {
    started = false;
    tick = -1;
  }
}
