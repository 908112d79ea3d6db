package dev.laglab.it.agent.app;

import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.uring.IoUringDatagramChannel;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;

/** Netty's transports by name. */
final class Transports {
  private Transports() {}

  static Wire open(String name, InetSocketAddress server, boolean connected) throws Exception {
    return switch (name) {
      case "nio" -> NettyWire.nio(server, connected);
      case "epoll" -> NettyWire.epoll(server, connected);
      case "io_uring" ->
          new NettyWire(
              new MultiThreadIoEventLoopGroup(
                  1, new DefaultThreadFactory("uring", true), IoUringIoHandler.newFactory()),
              IoUringDatagramChannel.class,
              server,
              connected);
      case "relocated" ->
          (Wire)
              Class.forName(NettyWire.class.getName() + "Relocated")
                  .getMethod("epoll", InetSocketAddress.class, boolean.class)
                  .invoke(null, server, connected);
      default -> throw new IllegalArgumentException(name);
    };
  }
}
