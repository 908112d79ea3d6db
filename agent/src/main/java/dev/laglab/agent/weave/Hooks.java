package dev.laglab.agent.weave;

import java.util.List;

/** Every place where the agent gets in. Each UDP send passes exactly one of them. */
final class Hooks {
  static final String CHANNEL = "sun.nio.ch.DatagramChannelImpl";
  private static final String IO = "sun.nio.ch.IOUtil";
  private static final String LEGACY = "java.net.AbstractPlainDatagramSocketImpl";
  private static final String HEAD = ".channel.DefaultChannelPipeline$HeadContext";
  private static final String ONE_BUFFER =
      "(Ljava/io/FileDescriptor;Ljava/nio/ByteBuffer;JLsun/nio/ch/NativeDispatcher;)I";
  private static final String MANY_BUFFERS =
      "(Ljava/io/FileDescriptor;[Ljava/nio/ByteBuffer;IILsun/nio/ch/NativeDispatcher;)J";

  private Hooks() {}

  static List<Hook> sends() {
    return List.of(
        new Hook(CHANNEL, "<init>", "(", SendAdvice.Opened.class),
        new Hook(CHANNEL, "beginWrite", "(ZZ)", SendAdvice.Writing.class),
        new Hook(
            CHANNEL,
            "send",
            "(Ljava/io/FileDescriptor;Ljava/nio/ByteBuffer;Ljava/net/InetSocketAddress;)I",
            SendAdvice.Send.class),
        new Hook(IO, "write", ONE_BUFFER, SendAdvice.Write.class),
        new Hook(IO, "write", MANY_BUFFERS, SendAdvice.Gather.class),
        new Hook(CHANNEL, "implCloseSelectableChannel", "()", SendAdvice.Closing.class),
        new Hook(CHANNEL, "tryClose", "()Z", SendAdvice.Released.class));
  }

  static List<Hook> receives() {
    return List.of(
        new Hook(CHANNEL, "beginRead", "(ZZ)", ReceiveAdvice.Reading.class),
        new Hook(CHANNEL, "receive", "(Ljava/nio/ByteBuffer;Z)I", ReceiveAdvice.Receive.class),
        new Hook(CHANNEL, "sourceSocketAddress", "()", ReceiveAdvice.Sender.class),
        new Hook(IO, "read", ONE_BUFFER, ReceiveAdvice.Read.class),
        new Hook(IO, "read", MANY_BUFFERS, ReceiveAdvice.Scatter.class),
        new Hook(CHANNEL, "getFD", "()", ReceiveAdvice.Descriptor.class),
        new Hook(CHANNEL, "getFDVal", "()", ReceiveAdvice.DescriptorNumber.class),
        new Hook(CHANNEL, "disconnect", "()", ReceiveAdvice.Disconnected.class));
  }

  /** Needed only for channels that were in a selector before receives came to be impaired. */
  static List<Hook> selectors() {
    return List.of(
        new Hook("sun.nio.ch.SelectorImpl", "lockAndDoSelect", "(", ReceiveAdvice.Selecting.class));
  }

  /** Classes that most programs never load: JDK 17's legacy sockets, and Netty. */
  static List<Hook> optional() {
    return List.of(
        new Hook(LEGACY, "send", "(", SendAdvice.LegacySend.class),
        new Hook(LEGACY, "close", "(", SendAdvice.LegacyClosing.class),
        new Hook(HEAD, "bind", "(", NettyAdvice.Opening.class),
        new Hook(HEAD, "connect", "(", NettyAdvice.Opening.class),
        new Hook(HEAD, "write", "(", NettyAdvice.Write.class),
        new Hook(HEAD, "flush", "(", NettyAdvice.Flush.class),
        new Hook(HEAD, "channelRead", "(", NettyAdvice.Read.class),
        new Hook(".channel.epoll.EpollDatagramChannel", "doClose", "()", NettyAdvice.Closing.class),
        new Hook(
            ".channel.kqueue.KQueueDatagramChannel", "doClose", "()", NettyAdvice.Closing.class),
        new Hook(
            ".channel.uring.IoUringDatagramChannel", "doClose", "()", NettyAdvice.Closing.class),
        new Hook(
            ".channel.uring.IOUringDatagramChannel", "doClose", "()", NettyAdvice.Closing.class));
  }

  /** Tells the methods that are of use only as long as the channel's own code calls them. */
  static boolean mustBeCalledByChannel(Hook hook) {
    return hook.type().equals(IO)
        || List.of("beginWrite", "beginRead", "send", "receive", "sourceSocketAddress", "tryClose")
            .contains(hook.method());
  }
}
