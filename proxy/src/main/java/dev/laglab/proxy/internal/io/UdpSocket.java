package dev.laglab.proxy.internal.io;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import org.jspecify.annotations.Nullable;

/** A UDP socket on the loop. What it is given to send leaves at the end of the loop's turn. */
public final class UdpSocket {
  /** Asked of the kernel, which may grant less. It is a cap, not memory set aside. */
  private static final int KERNEL_BUFFER_BYTES = 4 << 20;

  private final Loop loop;
  private final DatagramChannel channel;
  private final boolean segments;
  private @Nullable Train train;

  /** Takes what a socket reads. */
  public interface Receiver {
    /** The packet and its content are valid only during the call. */
    void received(UdpSocket socket, DatagramPacket packet, long nowNs);

    /** Reading, or handling what was read, failed. The socket carries on. */
    void failed(Throwable cause);
  }

  /** Learns what became of the datagrams that it sent. */
  public interface Sender {
    /** Some datagrams, each of this size, have left, or failed to with a cause. */
    void sent(int count, int size, @Nullable Throwable failure);
  }

  private UdpSocket(Loop loop, DatagramChannel channel) {
    this.loop = loop;
    this.channel = channel;
    this.segments =
        loop.transport() == Transport.EPOLL
            && EpollDatagramChannel.isSegmentedDatagramPacketSupported();
  }

  /** Opens a socket. With {@code shared}, it may overlap one on which {@link #share} was called. */
  public static UdpSocket open(
      Loop loop, InetSocketAddress address, boolean shared, Receiver receiver) throws IOException {
    DatagramChannel channel;
    try {
      channel = loop.transport().datagramChannel(address.getAddress());
    } catch (ChannelException | UnsupportedOperationException e) {
      throw new IOException(Failures.reason(e), e);
    }
    UdpSocket socket = new UdpSocket(loop, channel);
    enlargeBuffers(channel);
    channel.config().setReuseAddress(shared);
    channel
        .config()
        .setRecvByteBufAllocator(
            loop.receiveBuffer().reads(channel instanceof EpollDatagramChannel));
    if (channel instanceof EpollDatagramChannel epoll) {
      epoll.config().setMaxDatagramPayloadSize(ReceiveBuffer.SLOT_BYTES);
    }
    channel.pipeline().addLast(new Reader(socket, receiver));
    loop.bind(channel, address);
    return socket;
  }

  private static void enlargeBuffers(DatagramChannel channel) {
    // Linux trims a request that is too large, but the BSDs refuse it.
    int bytes = KERNEL_BUFFER_BYTES;
    while (bytes > ReceiveBuffer.SLOT_BYTES) {
      try {
        channel.config().setReceiveBufferSize(bytes).setSendBufferSize(bytes);
        return;
      } catch (ChannelException tooLarge) {
        bytes /= 2;
      }
    }
  }

  /**
   * Lets shared sockets bind single addresses under this wildcard one. Where the system can,
   * packets from now on carry the address that was dialled as their recipient.
   */
  public void share() {
    channel.config().setReuseAddress(true);
    if (channel instanceof EpollDatagramChannel epoll) {
      epoll.config().setIpRecvOrigDestAddr(true);
    }
  }

  public InetSocketAddress address() {
    return channel.localAddress();
  }

  /** Sends a payload, and releases it. */
  public void send(ByteBuf payload, InetSocketAddress to, Sender sender) {
    if (train == null) {
      loop.flushLater(this);
    } else if (segments && train.join(payload, to, sender)) {
      return;
    } else {
      train.write(channel);
    }
    train = new Train(payload, to, sender);
  }

  public void stopReading() {
    channel.config().setAutoRead(false);
  }

  /** Sends what waits, and closes. */
  public void close() {
    flush();
    channel.unsafe().close(channel.voidPromise());
  }

  void flush() {
    if (train != null) {
      train.write(channel);
      train = null;
      channel.unsafe().flush();
    }
  }

  private static final class Reader extends ChannelInboundHandlerAdapter {
    private final UdpSocket socket;
    private final Receiver receiver;

    Reader(UdpSocket socket, Receiver receiver) {
      this.socket = socket;
      this.receiver = receiver;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      DatagramPacket packet = (DatagramPacket) message;
      try {
        receiver.received(socket, packet, System.nanoTime());
      } finally {
        packet.release();
      }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {}

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      // Windows reports an earlier send to a closed port as a failed read.
      if (!(cause instanceof PortUnreachableException)) {
        receiver.failed(cause);
      }
    }
  }
}
