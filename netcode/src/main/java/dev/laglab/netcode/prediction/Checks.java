package dev.laglab.netcode.prediction;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.WireFormatException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The checks that several classes make of what games and peers give them. */
final class Checks {
  /** Over 30 years at 60 Hz. */
  private static final int TICK_BITS = 36;

  private Checks() {}

  static <T> List<T> instances(Supplier<T> factory, int count) {
    List<T> all = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      all.add(factory.get());
    }
    if (count > 1 && all.get(0) == all.get(1)) {
      throw new IllegalArgumentException("The factory must return a new instance each time");
    }
    return all;
  }

  static int range(String name, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          name + " must be " + min + " to " + max + ", not " + value);
    }
    return value;
  }

  static double teleportDistance(double distance) {
    if (!(distance > 0)) {
      throw new IllegalArgumentException("teleportDistance must be positive, not " + distance);
    }
    return distance;
  }

  static long readTick(BitReader in) {
    long tick = in.readVarUlong();
    if (tick >>> TICK_BITS != 0) {
      throw new WireFormatException("a tick is longer than " + TICK_BITS + " bits");
    }
    return tick;
  }
}
