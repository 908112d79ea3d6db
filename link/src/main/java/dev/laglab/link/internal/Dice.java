package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import java.nio.charset.StandardCharsets;

/**
 * The random draws of one link, each a pure function of the seed, the route's name, the session's
 * ordinal, the direction, the stage and the datagram's number. This is seed format 1: any change
 * here changes what users' seeds mean.
 */
final class Dice {
  static final int LOSS_STATE = 1;
  static final int LOSS = 2;
  static final int DUPLICATE = 3;
  static final int CORRUPT = 4;
  static final int CORRUPT_BIT = 5;
  static final int DELAY = 6;
  static final int DELAY_ANGLE = 7;
  static final int REORDER = 8;

  /** Added to a stage for the extra copy of a datagram, which has draws of its own. */
  static final int FOR_COPY = 16;

  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private final long key;

  Dice(long seed, String route, long ordinal, Direction direction) {
    long state = absorb(0, seed);
    for (byte part : route.getBytes(StandardCharsets.UTF_8)) {
      state = absorb(state, part & 0xff);
    }
    key = absorb(absorb(state, ordinal), direction == Direction.UP ? 0 : 1);
  }

  /** Returns a number from [0, 1). */
  double draw(int stage, long n) {
    return (absorb(absorb(key, stage), n) >>> 11) * 0x1.0p-53;
  }

  /** Tells whether something of this probability happens. */
  boolean hits(double probability, int stage, long n) {
    return probability > 0 && draw(stage, n) < probability;
  }

  /** One step of SplitMix64 (Steele, Lea and Flood, 2014) from the state xor the value. */
  private static long absorb(long state, long value) {
    long z = (state ^ value) + GOLDEN_GAMMA;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
