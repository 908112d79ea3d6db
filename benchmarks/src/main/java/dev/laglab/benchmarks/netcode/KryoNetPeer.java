package dev.laglab.benchmarks.netcode;

import com.esotericsoftware.kryonet.Client;
import com.esotericsoftware.kryonet.Connection;
import com.esotericsoftware.kryonet.Listener;
import com.esotericsoftware.kryonet.Server;
import com.esotericsoftware.minlog.Log;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicLong;

/** KryoNet doing the work of {@link Throughput}. It writes each message to the socket at once. */
final class KryoNetPeer {
  private static final int BUFFER_BYTES = 2 << 20;

  private KryoNetPeer() {}

  static double messagesPerSecond(boolean reliable) throws IOException {
    Log.NONE();
    Server server = new Server(BUFFER_BYTES, 2048);
    Client client = new Client(BUFFER_BYTES, 2048);
    server.getKryo().register(byte[].class);
    client.getKryo().register(byte[].class);
    AtomicLong received = new AtomicLong();
    server.addListener(
        new Listener() {
          @Override
          public void received(Connection connection, Object message) {
            received.incrementAndGet();
          }
        });
    try {
      InetSocketAddress address = freeAddress();
      server.start();
      server.bind(address, address);
      client.start();
      client.connect(5000, address.getAddress(), address.getPort(), address.getPort());
      byte[] message = new byte[Throughput.MESSAGE_BYTES];
      return Throughput.measure(
          () -> {
            if (!reliable) {
              client.sendUDP(message);
            } else if (client.getTcpWriteBufferSize() < BUFFER_BYTES / 2) {
              // A full buffer would close the connection.
              client.sendTCP(message);
            }
          },
          received);
    } finally {
      client.stop();
      server.stop();
    }
  }

  private static InetSocketAddress freeAddress() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return new InetSocketAddress(probe.getInetAddress(), probe.getLocalPort());
    }
  }
}
