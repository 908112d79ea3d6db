package dev.laglab.agent.jdk;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.spi.AbstractSelectableChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends on a channel's descriptor, without the locks that the application's threads may hold. */
final class ChannelInternals {
  final Class<?> channelType = Members.type("sun.nio.ch.DatagramChannelImpl");
  final Class<?> dispatcherType = Members.type("sun.nio.ch.DatagramDispatcher");
  final Field remoteAddress = Members.field(channelType, "remoteAddress");
  private final Class<?> addressType = Members.type("sun.nio.ch.NativeSocketAddress");
  private final Field localAddress = Members.field(channelType, "localAddress");
  private final Field stateLock = Members.field(channelType, "stateLock");
  private final Field family = Members.field(channelType, "family");
  private final Field dispatcher = Members.field(channelType, "nd");
  private final Field keys = Members.field(AbstractSelectableChannel.class, "keys");
  private final Method write =
      Members.method(dispatcherType, "write", FileDescriptor.class, long.class, int.class);
  private final Method send =
      Members.method(
          channelType, "send0", FileDescriptor.class, long.class, int.class, long.class, int.class);
  private final Method allocate = Members.method(addressType, "allocate", int.class);
  private final Method encode =
      Members.method(addressType, "encode", ProtocolFamily.class, InetSocketAddress.class);
  private final Method addressOfTarget = Members.method(addressType, "address");
  private final Method addressOfBytes =
      Members.method(Members.type("sun.nio.ch.DirectBuffer"), "address");

  /** One for each dispatcher thread. */
  private static final ThreadLocal<Object> nativeTarget = new ThreadLocal<>();

  ChannelInternals() throws ReflectiveOperationException {}

  /** Returns the monitor under which the channel connects, sets options and closes. */
  Object stateLock(DatagramChannel channel) {
    return Members.get(stateLock, channel);
  }

  @Nullable InetSocketAddress connectedTo(DatagramChannel channel) {
    return (InetSocketAddress) Members.get(remoteAddress, channel);
  }

  int localPort(DatagramChannel channel) {
    return Members.get(localAddress, channel) instanceof InetSocketAddress local
        ? local.getPort()
        : 0;
  }

  List<SelectionKey> keys(DatagramChannel channel) {
    List<SelectionKey> found = new ArrayList<>();
    if (Members.get(keys, channel) instanceof SelectionKey[] slots) {
      for (SelectionKey key : slots) {
        if (key != null) {
          found.add(key);
        }
      }
    }
    return found;
  }

  /** Sends a whole direct buffer, under the state lock. Returns false if there is no room. */
  boolean send(DatagramChannel channel, FileDescriptor fd, ByteBuffer bytes, InetSocketAddress to)
      throws IOException {
    Object start = Members.call(addressOfBytes, bytes);
    // macOS refuses an address on a connected socket, even the right one.
    if (to.equals(connectedTo(channel))) {
      return (int) Members.call(write, Members.get(dispatcher, null), fd, start, bytes.remaining())
          >= 0;
    }
    Object target = nativeTarget.get();
    if (target == null) {
      target = ((Object[]) Members.call(allocate, null, 1))[0];
      nativeTarget.set(target);
    }
    Object length = Members.call(encode, target, Members.get(family, channel), to);
    return (int)
            Members.call(
                send,
                null,
                fd,
                start,
                bytes.remaining(),
                Members.call(addressOfTarget, target),
                length)
        >= 0;
  }
}
