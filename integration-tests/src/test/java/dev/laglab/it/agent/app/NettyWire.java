package dev.laglab.it.agent.app;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A Netty channel, in the words that 4.1 and 4.2 share. */
public final class NettyWire extends ChannelInboundHandlerAdapter implements Wire {
  private final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
  private final EventLoopGroup group;
  private final InetSocketAddress server;
  private final boolean connected;
  final Channel channel;

  NettyWire(
      EventLoopGroup group,
      Class<? extends Channel> type,
      InetSocketAddress server,
      boolean connected) {
    this.group = group;
    this.server = server;
    this.connected = connected;
    Bootstrap bootstrap = new Bootstrap().group(group).channel(type).handler(this);
    channel =
        (connected ? bootstrap.connect(server) : bootstrap.bind(server.getAddress(), 0))
            .syncUninterruptibly()
            .channel();
  }

  public static NettyWire nio(InetSocketAddress server, boolean connected) {
    return new NettyWire(new NioEventLoopGroup(1), NioDatagramChannel.class, server, connected);
  }

  public static NettyWire epoll(InetSocketAddress server, boolean connected) {
    return new NettyWire(new EpollEventLoopGroup(1), EpollDatagramChannel.class, server, connected);
  }

  @Override
  public void send(byte[] payload) throws InterruptedException {
    byte[] own = payload.clone();
    ByteBuf bytes = Unpooled.wrappedBuffer(own);
    channel.writeAndFlush(connected ? bytes : new DatagramPacket(bytes, server)).sync();
    if (own.length > 0 && bytes.refCnt() != 0) {
      throw new AssertionError("the buffer was not released");
    }
    Arrays.fill(own, (byte) 0);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    DatagramPacket packet = (DatagramPacket) message;
    if (packet.sender().equals(server)) {
      received.add(ByteBufUtil.getBytes(packet.content()));
    }
    packet.release();
  }

  @Override
  public byte[] receive() throws InterruptedException {
    return received.take();
  }

  @Override
  public void close() {
    // Netty 4.2.21 can corrupt the native heap as it ends an io_uring loop, so those are daemons.
    boolean uring = channel.getClass().getName().contains("Uring");
    (uring ? channel.close() : group.shutdownGracefully(0, 0, TimeUnit.SECONDS))
        .syncUninterruptibly();
  }
}
