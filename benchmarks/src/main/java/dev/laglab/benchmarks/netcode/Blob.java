package dev.laglab.benchmarks.netcode;

import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Session;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** A message of a 64-bit stamp and any number of further bytes. */
final class Blob extends Message {
  static final MessageType<Blob> RELIABLE = MessageType.of(16, Channel.EVENTS, Blob::new);
  static final MessageType<Blob> UNRELIABLE = MessageType.of(17, Channel.INPUT, Blob::new);
  static final Protocol PROTOCOL = Protocol.of("bench", 1, RELIABLE, UNRELIABLE);

  private final byte[] filling = new byte[1 << 16];
  long stamp;
  int bytes;

  static Blob of(Session session, MessageType<Blob> type, long stamp, int bytes) {
    Blob blob = session.create(type);
    blob.stamp = stamp;
    blob.bytes = bytes;
    return blob;
  }

  @Override
  public void write(BitWriter out) {
    out.writeLong(stamp);
    out.writeBytes(filling, 0, bytes - Long.BYTES);
  }

  @Override
  public void read(BitReader in) {
    bytes = in.bitsLeft() / 8;
    stamp = in.readLong();
    in.readBytes(filling, 0, bytes - Long.BYTES);
  }
}
