package dev.laglab.it.agent.app;

import static dev.laglab.it.agent.app.Manners.address;
import static dev.laglab.it.agent.app.Manners.next;
import static dev.laglab.it.agent.app.Manners.text;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.util.Map;
import java.util.TreeMap;

/** Writes to a Netty channel that fail, or that are easy to get wrong. */
final class NettyManners {
  private NettyManners() {}

  private interface Case {
    Object run(Channel channel, DatagramChannel peer) throws Exception;
  }

  static void addTo(Manners cases, String transport) {
    Map<String, Case> all = new TreeMap<>();
    all.put(
        "too much",
        (channel, peer) ->
            result(channel.writeAndFlush(packet("x".repeat(65_508), address(peer)))));
    all.put(
        "no leave to broadcast",
        (channel, peer) -> result(channel.writeAndFlush(packet("x", Manners.broadcast(peer)))));
    all.put("not a buffer", (channel, peer) -> result(channel.writeAndFlush("text")));
    all.put(
        "empty",
        (channel, peer) -> {
          channel.write(packet("", address(peer)));
          return result(channel.writeAndFlush(packet("x", address(peer)))) + next(peer);
        });
    all.put(
        "write, flush and close",
        (channel, peer) -> {
          ChannelFuture flushed = channel.writeAndFlush(packet("bye", address(peer))).await();
          ChannelFuture unflushed = channel.write(packet("never", address(peer)));
          channel.close().sync();
          return result(flushed)
              + " "
              + (unflushed.await().cause() instanceof ClosedChannelException)
              + next(peer);
        });
    all.put(
        "writability",
        (channel, peer) ->
            channel
                .eventLoop()
                .submit(
                    () -> {
                      int written = 0;
                      while (channel.isWritable() && written++ < 1000) {
                        channel.write(packet("x".repeat(1000), address(peer)));
                      }
                      return written < 100;
                    })
                .get());
    if (transport.equals("epoll")) {
      all.put(
          "segments",
          (channel, peer) -> {
            channel
                .writeAndFlush(
                    new SegmentedDatagramPacket(
                        Unpooled.wrappedBuffer(text("aabbc")), 2, address(peer)))
                .sync();
            return next(peer) + next(peer) + next(peer);
          });
    }
    all.forEach(
        (name, body) ->
            cases.add(
                transport + ", " + name,
                (one, peer) -> {
                  try (NettyWire wire =
                      (NettyWire) Transports.open(transport, address(peer), false)) {
                    return body.run(wire.channel, peer);
                  }
                }));
  }

  private static DatagramPacket packet(String payload, InetSocketAddress to) {
    return new DatagramPacket(Unpooled.wrappedBuffer(text(payload)), to);
  }

  private static String result(ChannelFuture write) throws InterruptedException {
    return write.await().isSuccess() ? "sent" : write.cause().getClass().getName();
  }
}
