package dev.laglab.netcode.udp;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One of the five packets that open a connection: a type, the client's random nonce, a body and a
 * checksum. See docs/wire-format.md.
 */
final class Handshake {
  /** The version of everything in this package that travels. */
  static final int VERSION = 1;

  static final int HELLO = 0x81;
  static final int CHALLENGE = 0x82;
  static final int CONNECT = 0x83;
  static final int ACCEPT = 0x84;
  static final int REFUSE = 0x85;

  /** A hello is padded to be longer than any answer to it. */
  static final int HELLO_BYTES = 64;

  // Why a server refuses.
  static final int OTHER_VERSION = 0;
  static final int FULL = 1;
  static final int NEEDS_ENCRYPTION = 2;
  static final int HAS_NO_KEY = 3;
  static final int WRONG_KEY = 4;

  /** Tells these packets from other programs' traffic: "LagL". */
  private static final int MAGIC = 0x4C67614C;

  private static final int MIN_BYTES = 1 + 2 * Integer.BYTES + Long.BYTES;

  final int type;
  final long nonce;
  final BitReader body;

  private Handshake(int type, long nonce, BitReader body) {
    this.type = type;
    this.nonce = nonce;
    this.body = body;
  }

  /** Returns null for a damaged or foreign packet. */
  static @Nullable Handshake parse(byte[] data, int length) {
    int end = length - Integer.BYTES;
    if (length < MIN_BYTES
        || Packet.get(data, 1, Integer.BYTES) != MAGIC
        || Packet.get(data, end, Integer.BYTES) != checksum(data, end)) {
      return null;
    }
    BitReader in = new BitReader().wrap(data, 0, end);
    int type = in.readBits(8);
    in.readInt();
    return new Handshake(type, in.readLong(), in);
  }

  static byte[] build(int type, long nonce, Consumer<BitWriter> body) {
    BitWriter out = new BitWriter(Limits.MIN_DATAGRAM);
    out.writeBits(type, 8);
    out.writeInt(MAGIC);
    out.writeLong(nonce);
    body.accept(out);
    while (type == HELLO && out.byteLength() < HELLO_BYTES - Integer.BYTES) {
      out.writeBits(0, 8);
    }
    out.writeInt((int) checksum(out.array(), out.byteLength()));
    return Arrays.copyOf(out.array(), out.byteLength());
  }

  /** Returns what Noise mixes in first, which binds its keys to this version and this attempt. */
  static byte[] prologue(long nonce) {
    return bytes(
        out -> {
          out.writeInt(MAGIC);
          out.writeBits(VERSION, 8);
          out.writeLong(nonce);
        });
  }

  static byte[] bytes(Consumer<BitWriter> content) {
    BitWriter out = new BitWriter(Limits.MIN_DATAGRAM);
    content.accept(out);
    return Arrays.copyOf(out.array(), out.byteLength());
  }

  static BitReader reader(byte[] bytes) {
    return new BitReader().wrap(bytes, 0, bytes.length);
  }

  /** Takes the next bytes of the body. */
  byte[] take(int count) {
    byte[] bytes = new byte[count];
    body.readBytes(bytes, 0, count);
    return bytes;
  }

  byte[] takeRest() {
    return take(body.bitsLeft() / 8);
  }

  private static long checksum(byte[] data, int length) {
    CRC32C crc = new CRC32C();
    crc.update(data, 0, length);
    return crc.getValue();
  }
}
