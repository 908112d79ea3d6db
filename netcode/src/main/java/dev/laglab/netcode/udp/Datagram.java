package dev.laglab.netcode.udp;

import java.net.InetSocketAddress;

/** A reusable buffer that a {@link DatagramPort} fills with one received datagram. */
public final class Datagram {
  final byte[] data;
  int length;
  InetSocketAddress from = new InetSocketAddress(0);
  long arrivalNs;

  /** Makes a buffer for datagrams of up to {@code capacity} bytes. */
  public Datagram(int capacity) {
    this.data = new byte[capacity];
  }

  /** Copies a datagram in. One that is too long is cut, as a socket would cut it. */
  public void set(byte[] source, int length, InetSocketAddress from, long arrivalNs) {
    this.length = Math.min(length, data.length);
    System.arraycopy(source, 0, data, 0, this.length);
    this.from = from;
    this.arrivalNs = arrivalNs;
  }

  /** Returns the buffer itself. */
  public byte[] data() {
    return data;
  }

  /** Returns the number of bytes received. */
  public int length() {
    return length;
  }

  /** Returns the sender. */
  public InetSocketAddress from() {
    return from;
  }

  /** Returns the time of arrival, on the port's clock. */
  public long arrivalNs() {
    return arrivalNs;
  }
}
