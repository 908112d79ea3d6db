package dev.laglab.proxy.internal.io;

import org.jspecify.annotations.Nullable;

/** The bytes of one datagram. */
public final class Payload {
  private final byte[] bytes;
  private int size;
  @Nullable Payload next;

  Payload(int capacity) {
    bytes = new byte[capacity];
  }

  /** Returns the array, which may be longer than {@link #size}. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  void resize(int length) {
    size = length;
  }
}
