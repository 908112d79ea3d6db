package dev.laglab.netcode.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/**
 * Reads what a {@link BitWriter} wrote, in the same order. Every read checks its bounds, and throws
 * {@link WireFormatException} on bytes that no matching write can have made.
 */
public final class BitReader {
  private byte[] bytes = new byte[0];
  private int offset;
  private int position;
  private int end;

  /** Makes a reader with nothing to read until {@link #wrap}. */
  public BitReader() {}

  /** Starts on new bytes, without copying them, and returns this reader. */
  public BitReader wrap(byte[] source, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, source.length);
    if (length > BitWriter.MAX_BYTES) {
      throw new WireFormatException(length + " bytes are more than a reader takes");
    }
    this.bytes = source;
    this.offset = offset;
    this.position = 0;
    this.end = 8 * length;
    return this;
  }

  /** Reads {@code count} bits, 0 to 32 of them, as a value without sign. */
  public int readBits(int count) {
    if (count < 0 || count > Integer.SIZE) {
      throw new IllegalArgumentException("count must be 0 to 32, not " + count);
    }
    require(count);
    int index = offset + (position >>> 3);
    int used = position & 7;
    long bits = 0;
    for (int have = 0; have < used + count; have += 8) {
      bits |= (bytes[index++] & 0xFFL) << have;
    }
    position += count;
    return (int) (bits >>> used & ((1L << count) - 1));
  }

  /** Reads one bit. */
  public boolean readBoolean() {
    return readBits(1) != 0;
  }

  /** Reads 32 bits. */
  public int readInt() {
    return readBits(32);
  }

  /** Reads 64 bits. */
  public long readLong() {
    return Integer.toUnsignedLong(readInt()) | (long) readInt() << 32;
  }

  /** Reads a float. A peer can send any, NaN included. */
  public float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  /** Reads a double. A peer can send any, NaN included. */
  public double readDouble() {
    return Double.longBitsToDouble(readLong());
  }

  /** Reads a value from {@code min} to {@code max}, both included. */
  public int readRanged(int min, int max) {
    long value = min + Integer.toUnsignedLong(readBits(BitWriter.bitsFor(min, max)));
    if (value > max) {
      throw new WireFormatException(value + " is outside " + min + " to " + max);
    }
    return (int) value;
  }

  /** Reads what {@link BitWriter#writeVarUint} wrote. It can be negative: check a count. */
  public int readVarUint() {
    long value = readVarUlong();
    if (value >>> 32 != 0) {
      throw new WireFormatException("a varint is longer than 32 bits");
    }
    return (int) value;
  }

  /** Reads what {@link BitWriter#writeVarInt} wrote. */
  public int readVarInt() {
    int zigzag = readVarUint();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  /** Reads what {@link BitWriter#writeVarUlong} wrote. */
  public long readVarUlong() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int group = readBits(8);
      if (shift == 63 && group > 1) {
        throw new WireFormatException("a varint is longer than 64 bits");
      }
      value |= (group & 0x7FL) << shift;
      if (group < 0x80) {
        return value;
      }
    }
  }

  /** Reads what {@link BitWriter#writeVarLong} wrote. */
  public long readVarLong() {
    long zigzag = readVarUlong();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  /** Reads {@code length} bytes into an array. */
  public void readBytes(byte[] target, int targetOffset, int length) {
    require(8L * length);
    Objects.checkFromIndexSize(targetOffset, length, target.length);
    if ((position & 7) == 0) {
      System.arraycopy(bytes, offset + (position >>> 3), target, targetOffset, length);
      position += 8 * length;
      return;
    }
    for (int i = 0; i < length; i++) {
      target[targetOffset + i] = (byte) readBits(8);
    }
  }

  /** Reads text of at most {@code maxBytes}. The length is checked before anything is allocated. */
  public String readString(int maxBytes) {
    long length = Integer.toUnsignedLong(readVarUint());
    if (length > maxBytes) {
      throw new WireFormatException(
          "a string of " + length + " bytes is over its limit of " + maxBytes);
    }
    require(8 * length);
    byte[] encoded = new byte[(int) length];
    readBytes(encoded, 0, encoded.length);
    String text = new String(encoded, StandardCharsets.UTF_8);
    // Decoding replaces bad bytes by a longer character, which could not be written back.
    if (text.indexOf('\uFFFD') >= 0
        && !Arrays.equals(encoded, text.getBytes(StandardCharsets.UTF_8))) {
      throw new WireFormatException("a string is not UTF-8");
    }
    return text;
  }

  /** Returns the number of bits not yet read, the filling of the last byte included. */
  public int bitsLeft() {
    return end - position;
  }

  /** Checks that nothing is left but the zero bits that fill the last byte. */
  public void expectEnd() {
    int left = bitsLeft();
    if (left >= 8 || readBits(left) != 0) {
      throw new WireFormatException(left + " of " + end + " bits were left unread");
    }
  }

  private void require(long bits) {
    if (bits < 0 || bits > bitsLeft()) {
      throw new WireFormatException(
          "a read of " + bits + " bits at bit " + position + " passes the end at " + end);
    }
  }
}
