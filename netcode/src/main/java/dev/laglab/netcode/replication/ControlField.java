package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** Who controls an object. Every type has this field, at the same words, after its parent. */
final class ControlField extends Field {
  /** The owner's player id, or 0 for the server. */
  static final int OWNER = 2;

  /** 1 if the owner predicts the object, 0 if it simulates it. */
  static final int PREDICTED = 3;

  /** Counts the times that the server has overruled the owner, whose reports echo it. */
  static final int EPOCH = 4;

  /** Counts the changes that must not be smoothed. */
  static final int JUMPS = 5;

  private static final int WORDS = 4;
  private static final int VARINT_BITS = 40;

  ControlField() {
    super("control", WORDS, WORDS * (1 + VARINT_BITS));
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    for (int i = at; i < at + WORDS; i++) {
      out.writeBoolean(value[i] != 0);
      if (value[i] != 0) {
        out.writeVarUint(value[i]);
      }
    }
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    for (int i = at; i < at + WORDS; i++) {
      value[i] = in.readBoolean() ? in.readVarUint() : 0;
    }
  }

  @Override
  void describe(Fingerprint print) {
    print.add("control");
  }
}
