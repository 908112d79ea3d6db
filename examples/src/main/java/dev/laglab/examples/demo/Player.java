package dev.laglab.examples.demo;

import dev.laglab.netcode.prediction.InputStats;
import java.util.SplittableRandom;

/** One player on the server: their body, the pushes that they get, and the record of both. */
final class Player {
  private static final double PUSH_SPEED = 8;
  private static final int FIRST_PUSH_TICKS = 20;

  final Body body = new Body();
  final Trail trail = new Trail();
  boolean wantsPushes;
  long packetsMissingUp;
  private final SplittableRandom random;
  private int ticksToPush = FIRST_PUSH_TICKS;
  private long packetsBefore;
  private long lateBefore;

  Player(long seed) {
    random = new SplittableRandom(seed);
    body.x = random.nextDouble(-20, 20);
    body.y = random.nextDouble(-20, 20);
  }

  void step(long tick, Stick input, InputStats inputs) {
    boolean pushed = wantsPushes && --ticksToPush == 0;
    if (pushed) {
      double heading = random.nextDouble(2 * Math.PI);
      body.speedX += PUSH_SPEED * StrictMath.cos(heading);
      body.speedY += PUSH_SPEED * StrictMath.sin(heading);
      ticksToPush = random.nextInt(90, 150);
    }
    body.step(input, tick);
    trail.add(
        tick,
        new TickRecord(
            body.point(),
            pushed,
            inputs.repeatedInARow() > 0,
            inputs.packets() == packetsBefore,
            (int) (inputs.late() - lateBefore)));
    packetsBefore = inputs.packets();
    lateBefore = inputs.late();
  }
}
