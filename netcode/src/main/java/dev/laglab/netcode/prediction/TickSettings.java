package dev.laglab.netcode.prediction;

import dev.laglab.netcode.time.TickRate;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;

/** How a game ticks. The server and its clients share one constant. Immutable. */
public final class TickSettings<I extends Input<I>> {
  private final TickRate rate;
  private final Supplier<I> inputs;
  private final int snapshotEvery;
  private final int maxCatchUp;
  private final int maxRewind;
  private final Duration inputMargin;

  private TickSettings(
      TickRate rate,
      Supplier<I> inputs,
      int snapshotEvery,
      int maxCatchUp,
      int maxRewind,
      Duration inputMargin) {
    this.rate = rate;
    this.inputs = Objects.requireNonNull(inputs, "inputs");
    this.snapshotEvery = Checks.range("snapshotEvery", snapshotEvery, 1, rate.perSecond());
    this.maxCatchUp = Math.max(1, maxCatchUp);
    this.maxRewind = maxRewind;
    this.inputMargin = inputMargin;
  }

  /** Starts from 1 to 1,000 ticks a second and the game's kind of input. */
  public static <I extends Input<I>> TickSettings<I> of(int ticksPerSecond, Supplier<I> inputs) {
    TickRate rate = TickRate.of(ticksPerSecond);
    int maxCatchUp = rate.ticksIn(Duration.ofMillis(250));
    return new TickSettings<>(rate, inputs, 1, maxCatchUp, ticksPerSecond, Duration.ofMillis(35));
  }

  /** Sets the ticks from one snapshot to the next, up to a second's worth: 1 by default. */
  public TickSettings<I> withSnapshotEvery(int ticks) {
    return new TickSettings<>(rate, inputs, ticks, maxCatchUp, maxRewind, inputMargin);
  }

  /** Sets the most time that one frame simulates; the rest is skipped. 250 ms by default. */
  public TickSettings<I> withMaxCatchUp(Duration time) {
    return new TickSettings<>(
        rate, inputs, snapshotEvery, rate.ticksIn(time), maxRewind, inputMargin);
  }

  /** Sets how far back lag compensation goes for a client: 1 s by default. */
  public TickSettings<I> withMaxRewind(Duration time) {
    return new TickSettings<>(
        rate, inputs, snapshotEvery, maxCatchUp, rate.ticksIn(time), inputMargin);
  }

  /**
   * Sets how early inputs should reach the server, up to 500 ms. The default of 35 ms outlasts two
   * lost packets at 60 Hz. There is always room for one.
   */
  public TickSettings<I> withInputMargin(Duration margin) {
    if (margin.isNegative() || margin.compareTo(Duration.ofMillis(500)) > 0) {
      throw new IllegalArgumentException("The input margin must be 0 to 500 ms, not " + margin);
    }
    return new TickSettings<>(rate, inputs, snapshotEvery, maxCatchUp, maxRewind, margin);
  }

  /** Returns the tick rate. */
  public TickRate rate() {
    return rate;
  }

  /** Returns the ticks from one snapshot to the next. */
  public int snapshotEvery() {
    return snapshotEvery;
  }

  /** Returns the most ticks that lag compensation goes back. */
  public int maxRewindTicks() {
    return maxRewind;
  }

  /** Returns the factory of inputs. */
  public Supplier<I> inputs() {
    return inputs;
  }

  int maxCatchUp() {
    return maxCatchUp;
  }

  Duration inputMargin() {
    return inputMargin;
  }
}
