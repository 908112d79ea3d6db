package dev.laglab.it.control;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** A UDP client that measures the link from outside. */
final class Player implements AutoCloseable {
  private final DatagramSocket socket;
  private final byte[] buffer = new byte[65_535];
  private int pings;

  Player(InetSocketAddress proxy) throws IOException {
    socket = new DatagramSocket(0, proxy.getAddress());
    socket.connect(proxy);
    socket.setSoTimeout(30_000);
  }

  int port() {
    return socket.getLocalPort();
  }

  void send(int number, int size) throws IOException {
    socket.send(new DatagramPacket(ByteBuffer.allocate(size).putInt(number).array(), size));
  }

  /** Waits for an echo and returns its number. */
  int receive() throws IOException {
    socket.receive(new DatagramPacket(buffer, buffer.length));
    return ByteBuffer.wrap(buffer).getInt();
  }

  /** Returns one round trip. A busy machine can only make it longer. */
  double pingMs() throws IOException {
    long startNs = System.nanoTime();
    send(--pings, 32);
    int echo = receive();
    while (echo != pings) {
      echo = receive();
    }
    return (System.nanoTime() - startNs) / 1e6;
  }

  /** Tells whether any of 20 round trips takes less than this. */
  boolean canBeat(double limitMs) throws IOException {
    for (int i = 0; i < 20; i++) {
      if (pingMs() < limitMs) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    socket.close();
  }
}
