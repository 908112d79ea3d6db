package dev.laglab.netcode.udp;

import java.util.zip.CRC32C;

/** The layout of a data packet, as docs/wire-format.md describes it. Numbers are little-endian. */
final class Packet {
  static final int HANDSHAKE = 0x80;
  static final int HAS_ACK = 0x10;
  static final int ACK_BYTES_MASK = 0x0F;

  static final int ID_AT = 1;
  static final int NUMBER_AT = 5;
  static final int ACK_AT = 8;
  static final int ACK_DELAY_AT = 11;
  static final int ACK_BITS_AT = 12;
  static final int MAX_HEADER = 16;

  /** Packet numbers and stream offsets are 64-bit counters, of which this many bytes travel. */
  static final int COUNTER_BYTES = 3;

  static final int COUNTER_MASK = (1 << (8 * COUNTER_BYTES)) - 1;

  // A frame's first byte is its type times four plus its channel.
  static final int PING = 0;
  static final int UNRELIABLE = 1;
  static final int STREAM = 2;
  static final int CLOSE = 3;
  static final int PATH_CHALLENGE = 4;
  static final int PATH_RESPONSE = 5;

  static final int MAX_UNRELIABLE_FRAMING = 3;
  static final int MAX_STREAM_FRAMING = 3 + COUNTER_BYTES;
  static final int CHANNELS = 4;

  /** IPv4 and UDP headers, which a bottleneck counts too. */
  static final int IP_UDP_BYTES = 28;

  private static final long FINE_STEP_NS = 250_000;
  private static final long COARSE_STEP_NS = 2_000_000;
  private static final int FINE_STEPS = 128;
  private static final int DELAY_TOO_LONG = 255;

  private Packet() {}

  static int headerLength(int flags) {
    return (flags & HAS_ACK) == 0 ? ACK_AT : ACK_BITS_AT + Integer.bitCount(flags & ACK_BYTES_MASK);
  }

  /** Writes the lowest {@code count} bytes of a value and returns the position after them. */
  static int put(byte[] data, int at, long value, int count) {
    for (int i = 0; i < count; i++) {
      data[at + i] = (byte) (value >>> (8 * i));
    }
    return at + count;
  }

  static long get(byte[] data, int at, int count) {
    long value = 0;
    for (int i = 0; i < count; i++) {
      value |= (data[at + i] & 0xFFL) << (8 * i);
    }
    return value;
  }

  static int putVarint(byte[] data, int at, int value) {
    int next = at;
    int left = value;
    for (; left >= 0x80; left >>>= 7) {
      data[next++] = (byte) (left | 0x80);
    }
    data[next] = (byte) left;
    return next + 1;
  }

  /** Returns the first counter from {@code lowest} upwards that ends in the given bits. */
  static long expand(long truncated, long lowest) {
    return lowest + ((truncated - lowest) & COUNTER_MASK);
  }

  /**
   * Masks or unmasks the connection id with a checksum of the rest, and returns the result. A
   * damaged packet thus names no connection, and the check costs no bytes.
   */
  static int toggleId(byte[] data, int length, CRC32C crc) {
    crc.reset();
    crc.update(data[0]);
    crc.update(data, NUMBER_AT, length - NUMBER_AT);
    int id = (int) (get(data, ID_AT, Integer.BYTES) ^ crc.getValue());
    put(data, ID_AT, id, Integer.BYTES);
    return id;
  }

  static int encodeAckDelay(long delayNs) {
    long fine = (Math.max(0, delayNs) + FINE_STEP_NS / 2) / FINE_STEP_NS;
    long coarse = (delayNs - FINE_STEPS * FINE_STEP_NS + COARSE_STEP_NS / 2) / COARSE_STEP_NS;
    return (int) (fine < FINE_STEPS ? fine : Math.min(DELAY_TOO_LONG, FINE_STEPS + coarse));
  }

  /** Returns -1 for a delay that was too long to be told. */
  static long decodeAckDelay(int code) {
    if (code == DELAY_TOO_LONG) {
      return -1;
    }
    return Math.min(code, FINE_STEPS) * FINE_STEP_NS
        + Math.max(0, code - FINE_STEPS) * COARSE_STEP_NS;
  }
}
