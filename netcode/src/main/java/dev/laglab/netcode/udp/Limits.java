package dev.laglab.netcode.udp;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.WireFormatException;

/** The sizes that one side accepts. A connection uses the smaller of each. */
record Limits(int datagramBytes, int messageBytes) {
  static final int MIN_DATAGRAM = 256;

  /** A jumbo frame. Stream offsets would be ambiguous with much more in the replay window. */
  static final int MAX_DATAGRAM = 9000;

  /** Room for a session's hello with the longest token. */
  static final int MIN_MESSAGE = 8192;

  static final int MAX_MESSAGE = 64 << 20;

  static Limits read(BitReader in) {
    Limits limits = new Limits(in.readBits(16), in.readInt());
    if (limits.datagramBytes < MIN_DATAGRAM || limits.messageBytes < MIN_MESSAGE) {
      throw new WireFormatException("limits below the least allowed");
    }
    return limits;
  }

  void write(BitWriter out) {
    out.writeBits(datagramBytes, 16);
    out.writeInt(messageBytes);
  }

  Limits min(Limits other) {
    return new Limits(
        Math.min(datagramBytes, other.datagramBytes), Math.min(messageBytes, other.messageBytes));
  }
}
