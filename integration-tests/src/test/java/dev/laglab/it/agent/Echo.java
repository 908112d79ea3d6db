package dev.laglab.it.agent;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** An echo server in the test's own JVM, which no agent touches. It notes what it gets. */
final class Echo implements AutoCloseable {
  private final DatagramChannel channel = DatagramChannel.open();
  private final BlockingQueue<ByteBuffer> heard = new LinkedBlockingQueue<>();

  Echo() throws IOException {
    channel.setOption(StandardSocketOptions.SO_RCVBUF, 4_000_000);
    channel.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    Thread thread = new Thread(this::serve, "echo");
    thread.setDaemon(true);
    thread.start();
  }

  private void serve() {
    ByteBuffer buffer = ByteBuffer.allocate(65_536);
    try {
      while (true) {
        SocketAddress client = channel.receive(buffer.clear());
        heard.add(ByteBuffer.wrap(Arrays.copyOf(buffer.array(), buffer.position())));
        channel.send(buffer.flip(), client);
      }
    } catch (IOException closed) {
      heard.clear();
    }
  }

  String port() {
    return Integer.toString(channel.socket().getLocalPort());
  }

  /** Returns the number at the start of each datagram so far. Call it once the sender has ended. */
  List<Integer> numbers() throws Exception {
    try (DatagramChannel marker = DatagramChannel.open()) {
      marker.send(ByteBuffer.allocate(0), channel.getLocalAddress());
    }
    List<Integer> numbers = new ArrayList<>();
    for (ByteBuffer next = heard.take(); next.hasRemaining(); next = heard.take()) {
      numbers.add(next.getInt());
    }
    return numbers;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
