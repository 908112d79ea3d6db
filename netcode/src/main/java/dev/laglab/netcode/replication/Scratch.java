package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.Quat;

/** One world's working space, so that reading and setting a field allocate nothing. */
final class Scratch {
  /** Holds any one field's value. */
  final int[] value = new int[2 + TextField.MAX_BYTES / 4];

  final double[] parts = new double[4];
  final Quat rotation = new Quat();
  private final BitWriter writer = new BitWriter(Long.BYTES);
  private final BitReader reader = new BitReader();

  BitWriter startWriting() {
    writer.reset();
    return writer;
  }

  BitReader readBack() {
    return reader.wrap(writer.array(), 0, writer.byteLength());
  }
}
