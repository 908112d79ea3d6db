package dev.laglab.proxy.internal.relay;

/** The memory that datagrams and stream chunks hold, from their arrival until they have left. */
final class HeldMemory {
  /** What the objects around each payload cost, so that empty datagrams are capped too. */
  private static final int OVERHEAD_BYTES = 256;

  private final long capBytes;
  private long heldBytes;

  HeldMemory(long capBytes) {
    this.capBytes = capBytes;
  }

  /** Takes room for a payload, if there is any. */
  boolean tryTake(int size) {
    if (heldBytes + size + OVERHEAD_BYTES > capBytes) {
      return false;
    }
    take(size);
    return true;
  }

  /** Takes room even beyond the cap, for stream bytes that were already read. */
  void take(int size) {
    heldBytes += size + OVERHEAD_BYTES;
  }

  void giveBack(int count, int size) {
    heldBytes -= (long) count * (size + OVERHEAD_BYTES);
  }

  long heldBytes() {
    return heldBytes;
  }

  long capBytes() {
    return capBytes;
  }
}
