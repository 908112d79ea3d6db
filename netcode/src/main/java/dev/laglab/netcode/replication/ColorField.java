package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** A colour; see {@link Field#color}. */
public final class ColorField extends Field {
  ColorField(String name) {
    super(name, 1, Integer.SIZE);
  }

  static int pack(double[] channels, int at) {
    int color = 0;
    for (int i = 0; i < 4; i++) {
      color |= (int) Math.round(channels[at + i]) << (8 * i);
    }
    return color;
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    out.writeInt(value[at]);
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    value[at] = in.readInt();
  }

  @Override
  void describe(Fingerprint print) {
    print.add("color");
  }

  @Override
  int parts() {
    return 4;
  }

  @Override
  void decode(int[] value, int at, double[] parts, int partsAt, Scratch scratch) {
    for (int i = 0; i < 4; i++) {
      parts[partsAt + i] = (value[at] >>> (8 * i)) & 0xFF;
    }
  }
}
