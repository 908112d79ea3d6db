package dev.laglab.proxy.internal.io;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.net.InetSocketAddress;

/**
 * Datagrams of one size that are due together for one address. Linux takes them through its network
 * stack as one (segmentation offload), and the receiver still gets each by itself.
 */
final class Train implements ChannelFutureListener {
  /** The kernel's limits on one send. */
  private static final int MOST_DATAGRAMS = 64;

  private static final int MOST_BYTES = 65_000;

  /** A segment cannot be fragmented, so it has to fit IPv6's smallest MTU with its headers. */
  private static final int LARGEST_SEGMENT = 1232;

  private final InetSocketAddress to;
  private final UdpSocket.Sender sender;
  private final int size;
  private ByteBuf payloads;
  private int count = 1;

  Train(ByteBuf first, InetSocketAddress to, UdpSocket.Sender sender) {
    this.payloads = first;
    this.to = to;
    this.sender = sender;
    this.size = first.readableBytes();
  }

  /** Takes one more datagram if it can. Only on loopback: a network card may refuse offload. */
  boolean join(ByteBuf payload, InetSocketAddress address, UdpSocket.Sender from) {
    boolean alike = from.equals(sender) && payload.readableBytes() == size && address.equals(to);
    boolean fits =
        size > 0
            && size <= LARGEST_SEGMENT
            && count < MOST_DATAGRAMS
            && (count + 1) * size <= MOST_BYTES;
    if (!alike || !fits || !to.getAddress().isLoopbackAddress()) {
      return false;
    }
    if (count == 1) {
      ByteBuf first = payloads;
      payloads = Loop.ALLOCATOR.directBuffer(size * 16).writeBytes(first);
      first.release();
    }
    payloads.writeBytes(payload);
    payload.release();
    count++;
    return true;
  }

  void write(Channel channel) {
    DatagramPacket packet =
        count == 1
            ? new DatagramPacket(payloads, to)
            : new SegmentedDatagramPacket(payloads, size, to);
    channel.unsafe().write(packet, channel.newPromise().addListener(this));
  }

  @Override
  public void operationComplete(ChannelFuture future) {
    sender.sent(count, size, future.cause());
  }
}
