package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** A flag; see {@link Field#bool}. */
public final class BoolField extends Field {
  BoolField(String name) {
    super(name, 1, 1);
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    out.writeBits(value[at], 1);
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    value[at] = in.readBits(1);
  }

  @Override
  void describe(Fingerprint print) {
    print.add("bool");
  }
}
