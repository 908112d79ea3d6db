package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** A reference to another object; see {@link Field#reference}. */
public final class RefField extends Field {
  /** The id of no object. */
  static final long NONE = 0;

  RefField(String name) {
    super(name, 2, WorldWire.MAX_COUNTER_BITS);
  }

  static long id(int[] value, int at) {
    return Integer.toUnsignedLong(value[at]) | (long) value[at + 1] << 32;
  }

  static void encode(long id, int[] value, int at) {
    value[at] = (int) id;
    value[at + 1] = (int) (id >>> 32);
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    out.writeVarUlong(id(value, at));
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    encode(WorldWire.readCounter(in), value, at);
  }

  @Override
  void describe(Fingerprint print) {
    print.add("reference");
  }
}
