package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.Quantizer;

/** A quantised number or an angle; see {@link Field#number} and {@link Field#angle}. */
public final class FloatField extends Field {
  static final double TURN = 2 * Math.PI;

  final Quantizer range;
  private final int steps;
  private final boolean angle;

  FloatField(String name, Quantizer range, boolean angle) {
    super(name, 1, range.bits());
    this.range = range;
    this.steps = range.encode(Double.POSITIVE_INFINITY);
    this.angle = angle;
  }

  int encode(double value) {
    return angle ? (int) (Math.round(value / range.step()) & steps) : range.encode(value);
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    out.writeBits(value[at], maxBits);
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    value[at] = in.readRanged(0, steps);
  }

  @Override
  void describe(Fingerprint print) {
    print.add(angle ? "angle" : "number").add(range);
  }

  @Override
  void initialise(int[] value, int at, Scratch scratch) {
    value[at] = encode(0);
  }

  @Override
  int parts() {
    return 1;
  }

  @Override
  void decode(int[] value, int at, double[] parts, int partsAt, Scratch scratch) {
    parts[partsAt] = range.decode(value[at]);
  }

  @Override
  void approach(double[] shown, int at, double[] target, double share) {
    if (angle) {
      double turned = shown[at] + Math.IEEEremainder(target[0] - shown[at], TURN) * share;
      shown[at] = turned - TURN * Math.floor(turned / TURN);
    } else {
      super.approach(shown, at, target, share);
    }
  }
}
