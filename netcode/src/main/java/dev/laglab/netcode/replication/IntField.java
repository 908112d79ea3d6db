package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** A whole number; see {@link Field#integer}. */
public final class IntField extends Field {
  private final int min;
  private final int max;

  IntField(String name, int min, int max) {
    super(name, 1, BitWriter.bitsFor(min, max));
    this.min = min;
    this.max = max;
  }

  int checked(int value) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          this + " must be " + min + " to " + max + ", not " + value);
    }
    return value;
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    out.writeRanged(value[at], min, max);
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    value[at] = in.readRanged(min, max);
  }

  @Override
  void describe(Fingerprint print) {
    print.add("integer").add(min).add(max);
  }

  @Override
  void initialise(int[] value, int at, Scratch scratch) {
    value[at] = Math.max(min, Math.min(max, 0));
  }
}
