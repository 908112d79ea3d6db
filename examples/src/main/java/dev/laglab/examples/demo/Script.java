package dev.laglab.examples.demo;

import java.util.SplittableRandom;

/** A player who runs in curves, and about once a second turns sharply or changes pace. */
final class Script {
  private static final double TOP_TURN_PER_TICK = 0.04;

  private final SplittableRandom random;
  private final Stick stick = new Stick();
  private double heading;
  private double turn;
  private double pace;
  private int ticksLeft;

  Script(long seed) {
    random = new SplittableRandom(seed);
  }

  Stick next() {
    if (--ticksLeft <= 0) {
      ticksLeft = random.nextInt(30, 120);
      heading = random.nextDouble(2 * Math.PI);
      turn = random.nextDouble(-TOP_TURN_PER_TICK, TOP_TURN_PER_TICK);
      pace = random.nextDouble(0.5, 1);
    }
    heading += turn;
    stick.x = pace * StrictMath.cos(heading);
    stick.y = pace * StrictMath.sin(heading);
    return stick;
  }
}
