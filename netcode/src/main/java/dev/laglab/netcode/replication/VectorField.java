package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.Quantizer;
import java.util.Arrays;

/** A quantised vector; see {@link Field#vector2} and {@link Field#vector3}. */
public final class VectorField extends Field {
  final Quantizer range;
  private final int steps;
  private final int bits;

  VectorField(String name, Quantizer range, int dimensions) {
    super(name, dimensions, dimensions * range.bits());
    this.range = range;
    this.steps = range.encode(Double.POSITIVE_INFINITY);
    this.bits = range.bits();
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    for (int i = 0; i < words; i++) {
      out.writeBits(value[at + i], bits);
    }
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    for (int i = 0; i < words; i++) {
      value[at + i] = in.readRanged(0, steps);
    }
  }

  @Override
  void describe(Fingerprint print) {
    print.add("vector").add(words).add(range);
  }

  @Override
  void initialise(int[] value, int at, Scratch scratch) {
    Arrays.fill(value, at, at + words, range.encode(0));
  }

  @Override
  int parts() {
    return words;
  }

  @Override
  void decode(int[] value, int at, double[] parts, int partsAt, Scratch scratch) {
    for (int i = 0; i < words; i++) {
      parts[partsAt + i] = range.decode(value[at + i]);
    }
  }
}
