package dev.laglab.agent.bridge;

import java.io.FileDescriptor;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.jspecify.annotations.Nullable;

/**
 * The life and the sends of the JDK's sockets.
 *
 * <p>A send returns a {@link Number} of bytes if the agent has taken the datagram. Otherwise the
 * JDK goes on to send it, and if the result is a {@link Runnable}, runs that should the send fail.
 */
@SuppressWarnings("NullAway.Init") // Both fields are set before any advice is in place.
public abstract class SendHook {
  public static volatile SendHook hook;

  /** Tells the reads and writes of datagram channels from those of files and streams. */
  public static volatile Class<?> datagramDispatcher;

  public abstract void opened(DatagramChannel channel, FileDescriptor fd);

  /** The channel is open and bound, and this thread holds its write lock. */
  public abstract void writing(
      DatagramChannel channel,
      FileDescriptor fd,
      InetSocketAddress local,
      @Nullable SocketAddress connected);

  /** Sends to the target, or with none to the connected peer. */
  public abstract @Nullable Object send(
      FileDescriptor fd, ByteBuffer source, @Nullable InetSocketAddress target) throws IOException;

  public abstract @Nullable Object gather(
      FileDescriptor fd, ByteBuffer[] sources, int offset, int length) throws IOException;

  /** The channel takes no more calls, and its descriptor is still good. */
  public abstract void closing(FileDescriptor fd);

  /** The descriptor is closed, and no selector knows it any more. */
  public abstract void released(FileDescriptor fd);

  public abstract @Nullable Object legacySend(Object socket, DatagramPacket packet)
      throws IOException;

  public abstract void legacyClosing(Object socket);
}
