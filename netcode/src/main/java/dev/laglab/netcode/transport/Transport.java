package dev.laglab.netcode.transport;

import java.util.concurrent.locks.LockSupport;

/**
 * A source of connections: what a server runs on. Only {@link #start} is required, so a game that
 * pumps its own connections can keep the listener and call it from there.
 */
public interface Transport extends AutoCloseable {
  /** Names the listener. Called once, before anything else. */
  void start(TransportListener listener);

  /** Tells the listener what has happened since the last call. Never blocks. */
  default void poll() {}

  /** Runs timers. The session flushes each peer that it has sent to before it calls this. */
  default void flush() {}

  /** Ends a connection once its reliable payloads are delivered. Both listeners are told. */
  default void disconnect(TransportPeer peer) {}

  /** Returns the monotonic time of this transport, which is also the session's clock. */
  default long nowNs() {
    return System.nanoTime();
  }

  /**
   * Blocks until there may be something to poll, or until the deadline. The fallback sleeps for up
   * to a millisecond.
   *
   * @return false if it cannot wait: the thread is interrupted, or someone else moves the clock
   */
  default boolean await(long deadlineNs) {
    LockSupport.parkNanos(Math.min(deadlineNs - nowNs(), 1_000_000));
    return !Thread.currentThread().isInterrupted();
  }

  /** Ends every connection and frees what the transport holds. The listener is not called. */
  @Override
  default void close() {}
}
