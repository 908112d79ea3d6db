package dev.laglab.netcode.udp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.locks.LockSupport;

/** The one class that owns a {@link DatagramChannel}. */
final class NioPort implements DatagramPort {
  /** Holds what a thousand clients send in one frame. The system may grant less. */
  private static final int SOCKET_BUFFER_BYTES = 4 << 20;

  private static final long MILLISECOND_NS = 1_000_000;

  /** A selector cannot wait for less than a millisecond, so the rest is slept in slices. */
  private static final long SLICE_NS = 250_000;

  private final DatagramChannel channel;
  private final Selector selector;
  private final InetSocketAddress localAddress;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16);

  private NioPort(DatagramChannel channel, InetSocketAddress address) throws IOException {
    this.channel = channel;
    channel.bind(address).configureBlocking(false);
    this.localAddress = (InetSocketAddress) channel.getLocalAddress();
    enlarge(StandardSocketOptions.SO_RCVBUF);
    enlarge(StandardSocketOptions.SO_SNDBUF);
    this.selector = Selector.open();
    channel.register(selector, SelectionKey.OP_READ);
  }

  static NioPort bind(InetSocketAddress address) {
    try {
      DatagramChannel channel = DatagramChannel.open();
      try {
        return new NioPort(channel, address);
      } catch (IOException | RuntimeException failure) {
        channel.close();
        throw failure;
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot bind UDP " + address + ": " + e.getMessage(), e);
    }
  }

  @Override
  public boolean send(byte[] data, int length, InetSocketAddress to) throws IOException {
    return channel.send(buffer.clear().put(data, 0, length).flip(), to) == length;
  }

  @Override
  public boolean receive(Datagram into) throws IOException {
    InetSocketAddress from = (InetSocketAddress) channel.receive(buffer.clear());
    if (from == null) {
      return false;
    }
    into.length = Math.min(buffer.position(), into.data.length);
    buffer.get(0, into.data, 0, into.length);
    into.from = from;
    into.arrivalNs = nowNs();
    return true;
  }

  @Override
  public boolean await(long deadlineNs) {
    long leftNs = deadlineNs - nowNs();
    try {
      if (leftNs >= MILLISECOND_NS) {
        selector.select(key -> {}, leftNs / MILLISECOND_NS);
      } else {
        LockSupport.parkNanos(Math.min(leftNs, SLICE_NS));
      }
    } catch (IOException broken) {
      return false;
    }
    return !Thread.currentThread().isInterrupted();
  }

  @Override
  public long nowNs() {
    return System.nanoTime();
  }

  @Override
  public InetSocketAddress localAddress() {
    return localAddress;
  }

  @Override
  public void close() {
    try (channel) {
      selector.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void enlarge(SocketOption<Integer> option) throws IOException {
    for (int bytes = SOCKET_BUFFER_BYTES; bytes > channel.getOption(option); bytes /= 2) {
      try {
        channel.setOption(option, bytes);
        return;
      } catch (SocketException refused) {
        // Linux grants what it can; the BSDs refuse a size over their limit.
      }
    }
  }
}
