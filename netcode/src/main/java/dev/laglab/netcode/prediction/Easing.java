package dev.laglab.netcode.prediction;

import java.util.function.Supplier;

/** The part of past corrections that the player has not been shown yet. It fades each tick. */
final class Easing<S extends State<S>> {
  /** What is left of a correction when the ease time is over. */
  private static final double REMAINDER = 0.05;

  private static final double INVISIBLE = 1e-4;

  private final S shown;
  private final S corrected;
  private double keptPerTick;
  private double weight;

  Easing(Supplier<S> states) {
    shown = states.get();
    corrected = states.get();
  }

  void lasts(int ticks) {
    keptPerTick = ticks == 0 ? 0 : Math.pow(REMAINDER, 1.0 / ticks);
    stop();
  }

  /** Starts to fade the difference between two states at one blend. */
  void start(S wasShown, S isTrue, double blend) {
    shown.set(wasShown);
    corrected.set(isTrue);
    weight = keptPerTick == 0 ? 0 : 1 / fade(blend);
  }

  void tick() {
    weight = weight < INVISIBLE ? 0 : weight * keptPerTick;
  }

  void apply(double blend, S out) {
    if (weight > 0) {
      out.move(corrected, shown, weight * fade(blend));
    }
  }

  void stop() {
    weight = 0;
  }

  private double fade(double blend) {
    return 1 + (keptPerTick - 1) * blend;
  }
}
