package dev.laglab.agent.engine;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/**
 * The agent's handle for a datagram. It borrows the application's bytes until it must keep them.
 */
final class Datagram {
  final InetSocketAddress remote;
  final Outlet outlet;
  final int size;
  private ByteBuffer bytes;
  private boolean owned;

  /** Whether the link has dropped it. */
  boolean dropped;

  Datagram(ByteBuffer borrowed, InetSocketAddress remote, Outlet outlet) {
    this.bytes = borrowed;
    this.size = borrowed.remaining();
    this.remote = remote;
    this.outlet = outlet;
  }

  boolean isBorrowed() {
    return !owned;
  }

  /** Returns its own bytes, copying them on the first call. */
  ByteBuffer own() {
    if (!owned) {
      byte[] copy = new byte[size];
      bytes.get(bytes.position(), copy);
      bytes = ByteBuffer.wrap(copy);
      owned = true;
    }
    return bytes;
  }

  Datagram copy() {
    Datagram copy = new Datagram(bytes, remote, outlet);
    copy.own();
    return copy;
  }
}
