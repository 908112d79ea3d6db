package dev.laglab.agent.engine;

import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Payloads;
import org.jspecify.annotations.Nullable;

/** Keeps the datagrams in flight under {@code max-held}. Guarded by the engine. */
final class HeldMemory implements Payloads<Datagram> {
  /** What the objects around one payload take on the heap, rounded up. */
  static final int OVERHEAD_BYTES = 200;

  private long capBytes;
  private long heldBytes;

  void setCap(long bytes) {
    capBytes = bytes;
  }

  boolean reserve(int size) {
    if (heldBytes + size + OVERHEAD_BYTES > capBytes) {
      return false;
    }
    heldBytes += size + OVERHEAD_BYTES;
    return true;
  }

  void release(int size) {
    heldBytes -= size + OVERHEAD_BYTES;
  }

  @Override
  public @Nullable Datagram copy(Datagram datagram) {
    return reserve(datagram.size) ? datagram.copy() : null;
  }

  @Override
  public void flipBit(Datagram datagram, int bit) {
    byte[] bytes = datagram.own().array();
    bytes[bit / 8] = (byte) (bytes[bit / 8] ^ (1 << (bit % 8)));
  }

  @Override
  public void dropped(Datagram datagram, DropCause cause) {
    datagram.dropped = true;
    release(datagram.size);
  }
}
