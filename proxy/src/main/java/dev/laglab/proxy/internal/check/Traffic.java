package dev.laglab.proxy.internal.check;

import dev.laglab.link.Direction;
import java.nio.ByteBuffer;

/**
 * The test traffic of one direction: datagram i belongs to client {@code i % clients}.
 *
 * @param sentNs when each was sent; filled in as they go
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Traffic(Direction direction, int clients, int size, long gapNs, long[] sentNs) {
  private static final int COPIES = 3;

  /** The smallest datagram that can carry its number. */
  static final int SMALLEST = COPIES * Integer.BYTES;

  int count() {
    return sentNs.length;
  }

  /** Writes the number three times, so that it survives a flipped bit, and then zeros. */
  ByteBuffer write(int number, ByteBuffer zeroed) {
    return zeroed.clear().putInt(number).putInt(number).putInt(number).position(0).limit(size);
  }

  static int number(ByteBuffer datagram) {
    int a = datagram.getInt(0);
    int b = datagram.getInt(Integer.BYTES);
    int c = datagram.getInt(2 * Integer.BYTES);
    return (a & b) | (a & c) | (b & c);
  }
}
