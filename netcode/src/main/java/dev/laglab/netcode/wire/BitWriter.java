package dev.laglab.netcode.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/**
 * Packs values into bits, lowest bit first, for a {@link BitReader}.
 *
 * <p>The buffer grows up to a limit and is kept across {@link #reset}. A write beyond the limit
 * does not throw: it sets {@link #overflowed}, so that a caller can fill a packet and {@link
 * #rewind} the part that did not fit.
 */
public final class BitWriter {
  /** The largest limit that a writer takes, and the most bytes that a reader takes. */
  public static final int MAX_BYTES = 1 << 27;

  private final int maxBytes;
  private byte[] bytes;
  private int position;
  private boolean overflowed;

  /** Makes a writer that holds at most {@code maxBytes}. */
  public BitWriter(int maxBytes) {
    if (maxBytes < 1 || maxBytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "maxBytes must be 1 to " + MAX_BYTES + ", not " + maxBytes);
    }
    this.maxBytes = maxBytes;
    this.bytes = new byte[Math.min(maxBytes, 64)];
  }

  /** Returns how many bits {@link #writeRanged} takes for a range. */
  public static int bitsFor(int min, int max) {
    if (min > max) {
      throw new IllegalArgumentException("The range " + min + " to " + max + " is empty");
    }
    return Integer.SIZE - Integer.numberOfLeadingZeros(max - min);
  }

  /** Writes the lowest {@code count} bits of a value, 0 to 32 of them. */
  public void writeBits(int value, int count) {
    if (count < 0 || count > Integer.SIZE) {
      throw new IllegalArgumentException("count must be 0 to 32, not " + count);
    }
    if (count == 0 || !makeRoom(count)) {
      return;
    }
    int index = position >>> 3;
    int used = position & 7;
    long bits = (value & ((1L << count) - 1)) << used | (bytes[index] & ((1 << used) - 1));
    for (int left = used + count; left > 0; left -= 8) {
      bytes[index++] = (byte) bits;
      bits >>>= 8;
    }
    position += count;
  }

  /** Writes one bit. */
  public void writeBoolean(boolean value) {
    writeBits(value ? 1 : 0, 1);
  }

  /** Writes 32 bits. */
  public void writeInt(int value) {
    writeBits(value, 32);
  }

  /** Writes 64 bits. */
  public void writeLong(long value) {
    writeInt((int) value);
    writeInt((int) (value >>> 32));
  }

  /** Writes a float exactly, in 32 bits. A {@link Quantizer} takes fewer. */
  public void writeFloat(float value) {
    writeInt(Float.floatToRawIntBits(value));
  }

  /** Writes a double exactly, in 64 bits. */
  public void writeDouble(double value) {
    writeLong(Double.doubleToRawLongBits(value));
  }

  /** Writes a value from {@code min} to {@code max}, both included, in the fewest bits. */
  public void writeRanged(int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(value + " is outside " + min + " to " + max);
    }
    writeBits(value - min, bitsFor(min, max));
  }

  /** Writes a value that is seldom negative: 8 bits up to 127, 16 up to 16,383, and so on. */
  public void writeVarUint(int value) {
    writeVarUlong(Integer.toUnsignedLong(value));
  }

  /** Writes a value of either sign: 8 bits from -64 to 63, and so on. */
  public void writeVarInt(int value) {
    writeVarLong(value);
  }

  /** As {@link #writeVarUint}, for a long. */
  public void writeVarUlong(long value) {
    long left = value;
    while ((left & ~0x7FL) != 0) {
      writeBits((int) left | 0x80, 8);
      left >>>= 7;
    }
    writeBits((int) left, 8);
  }

  /** As {@link #writeVarInt}, for a long. */
  public void writeVarLong(long value) {
    writeVarUlong(value << 1 ^ value >> 63);
  }

  /** Writes bytes as they are, without their count. */
  public void writeBytes(byte[] source, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, source.length);
    if (!makeRoom(8L * length)) {
      return;
    }
    if ((position & 7) == 0) {
      System.arraycopy(source, offset, bytes, position >>> 3, length);
      position += 8 * length;
      return;
    }
    for (int i = 0; i < length; i++) {
      writeBits(source[offset + i], 8);
    }
  }

  /**
   * Writes a length and UTF-8 text. ASCII text allocates nothing.
   *
   * @throws IllegalArgumentException if the text takes more than {@code maxBytes}
   */
  public void writeString(String text, int maxBytes) {
    byte[] encoded = isAscii(text) ? null : text.getBytes(StandardCharsets.UTF_8);
    int length = encoded == null ? text.length() : encoded.length;
    if (length > maxBytes) {
      throw new IllegalArgumentException(
          "A string of " + length + " bytes is over its limit of " + maxBytes);
    }
    writeVarUint(length);
    if (encoded != null) {
      writeBytes(encoded, 0, length);
    } else if ((position & 7) == 0 && makeRoom(8L * length)) {
      for (int i = 0; i < length; i++) {
        bytes[(position >>> 3) + i] = (byte) text.charAt(i);
      }
      position += 8 * length;
    } else {
      for (int i = 0; i < length; i++) {
        writeBits(text.charAt(i), 8);
      }
    }
  }

  /** Returns whether a write since the last reset or rewind did not fit. */
  public boolean overflowed() {
    return overflowed;
  }

  /** Returns the number of bits written. */
  public int bitLength() {
    return position;
  }

  /** Returns the number of bytes written. The last is filled up with zero bits. */
  public int byteLength() {
    return (position + 7) >>> 3;
  }

  /** Returns the buffer itself, valid up to {@link #byteLength} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  /** Takes back everything after an earlier {@link #bitLength}, and clears an overflow. */
  public void rewind(int bitLength) {
    position = Objects.checkIndex(bitLength, position + 1);
    overflowed = false;
    if ((position & 7) != 0) {
      bytes[position >>> 3] &= (byte) ((1 << (position & 7)) - 1);
    }
  }

  /** Empties the writer. */
  public void reset() {
    rewind(0);
  }

  private boolean makeRoom(long bits) {
    long needed = (position + bits + 7) >>> 3;
    overflowed |= needed > maxBytes;
    if (!overflowed && needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(maxBytes, Math.max(needed, 2L * bytes.length)));
    }
    return !overflowed;
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }
}
