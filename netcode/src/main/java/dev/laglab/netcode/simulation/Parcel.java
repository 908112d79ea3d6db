package dev.laglab.netcode.simulation;

import dev.laglab.link.Direction;
import java.net.InetSocketAddress;

/** A datagram inside a link. Reused. */
final class Parcel {
  byte[] data = new byte[0];
  int length;

  /** The client's address as the datagram entered the link: its source or its destination. */
  InetSocketAddress client;

  Direction direction = Direction.UP;
  long dueNs;

  Parcel(InetSocketAddress client) {
    this.client = client;
  }
}
