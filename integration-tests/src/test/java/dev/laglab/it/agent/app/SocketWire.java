package dev.laglab.it.agent.app;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A {@code DatagramSocket} or a {@code MulticastSocket}. */
record SocketWire(DatagramSocket socket, InetSocketAddress server) implements Wire {
  static Wire of(
      DatagramSocket socket, InetSocketAddress server, boolean connect, int timeoutMillis)
      throws IOException {
    socket.setSoTimeout(timeoutMillis);
    if (connect) {
      socket.connect(server);
    }
    return new SocketWire(socket, server);
  }

  @Override
  public void send(byte[] payload) throws IOException {
    byte[] padded = ByteBuffer.allocate(64).position(3).put(payload).array();
    socket.send(new DatagramPacket(padded, 3, payload.length, server));
    Arrays.fill(padded, (byte) 0);
  }

  @Override
  public byte[] receive() throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[64], 64);
    socket.receive(packet);
    if (!packet.getSocketAddress().equals(server)) {
      throw new AssertionError("from " + packet.getSocketAddress());
    }
    return Arrays.copyOf(packet.getData(), packet.getLength());
  }

  @Override
  public void close() {
    socket.close();
  }
}
