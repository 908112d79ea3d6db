package dev.laglab.agent.bridge;

import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Selector;
import org.jspecify.annotations.Nullable;

/** The receives of the JDK's sockets. A null result leaves the call to the JDK. */
@SuppressWarnings("NullAway.Init") // The field is set before any advice is in place.
public abstract class ReceiveHook {
  public static volatile ReceiveHook hook;

  /** The channel is open and bound, and this thread holds its read lock. */
  public abstract void reading(DatagramChannel channel, FileDescriptor fd);

  public abstract @Nullable Number receive(FileDescriptor fd, ByteBuffer target) throws IOException;

  /** Returns the sender of what {@link #receive} last returned. */
  public abstract @Nullable InetSocketAddress sender(FileDescriptor fd);

  public abstract @Nullable Number scatter(
      FileDescriptor fd, ByteBuffer[] targets, int offset, int length) throws IOException;

  /** Returns the descriptor for a blocked reader to wait on. */
  public abstract FileDescriptor descriptorToAwait(FileDescriptor fd);

  /** Returns the number of the descriptor for a selector to wait on. */
  public abstract int numberToAwait(FileDescriptor fd, int own);

  public abstract void disconnected(FileDescriptor fd);

  public abstract void selecting(Selector selector);
}
