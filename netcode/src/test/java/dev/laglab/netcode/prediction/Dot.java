package dev.laglab.netcode.prediction;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** The smallest game: a point on a line, which each input moves by a whole number. */
final class Dot implements State<Dot> {
  double x;

  static Dot at(double x) {
    Dot dot = new Dot();
    dot.x = x;
    return dot;
  }

  void step(Nudge nudge, long tick) {
    x += nudge.by;
  }

  @Override
  public void set(Dot other) {
    x = other.x;
  }

  @Override
  public void move(Dot from, Dot to, double share) {
    x += (to.x - from.x) * share;
  }

  @Override
  public double distance(Dot other) {
    return Math.abs(x - other.x);
  }

  @Override
  public boolean matches(Dot other) {
    return x == other.x;
  }

  static final class Nudge implements Input<Nudge> {
    double by;

    static Nudge of(double by) {
      Nudge nudge = new Nudge();
      nudge.by = by;
      return nudge;
    }

    @Override
    public void set(Nudge other) {
      by = other.by;
    }

    @Override
    public void write(BitWriter out) {
      out.writeRanged((int) Math.round(by), -16, 15);
    }

    @Override
    public void read(BitReader in) {
      by = in.readRanged(-16, 15);
    }
  }
}
