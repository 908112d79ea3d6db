package dev.laglab.proxy.internal.io;

import org.jspecify.annotations.Nullable;

/** Spare payloads by size. The one given back last is taken first, while it is still in cache. */
public final class PayloadPool {
  /** Sizes are rounded up to this. */
  private static final int STEP_BYTES = 64;

  /** What a rare backlog leaves beyond this goes to the garbage collector. */
  private static final int MOST_SPARE_BYTES = 16 << 20;

  private final @Nullable Payload[] spare = new Payload[65_536 / STEP_BYTES + 1];
  private int spareBytes;

  PayloadPool() {}

  /** Returns a payload of this size, with any content. */
  public Payload take(int size) {
    int steps = size / STEP_BYTES + 1;
    Payload payload = spare[steps];
    if (payload == null) {
      payload = new Payload(steps * STEP_BYTES);
    } else {
      spare[steps] = payload.next;
      payload.next = null;
      spareBytes -= steps * STEP_BYTES;
    }
    payload.resize(size);
    return payload;
  }

  public void giveBack(Payload payload) {
    int steps = payload.size() / STEP_BYTES + 1;
    if (spareBytes < MOST_SPARE_BYTES) {
      payload.next = spare[steps];
      spare[steps] = payload;
      spareBytes += steps * STEP_BYTES;
    }
  }
}
