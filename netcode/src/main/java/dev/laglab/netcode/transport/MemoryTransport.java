package dev.laglab.netcode.transport;

import java.util.function.LongSupplier;

/**
 * A transport without sockets, for a game that hosts its own server and for tests. Nothing is lost
 * or delayed: a payload arrives at the other side's next poll. All sides must use one thread.
 *
 * <p>This object is the server's side; {@link #client} makes the others.
 */
public final class MemoryTransport implements Transport {
  private final MemorySide side;

  /** Runs on the system's monotonic clock. */
  public MemoryTransport() {
    this(System::nanoTime);
  }

  /** Runs on a clock in nanoseconds that the caller may move. */
  public MemoryTransport(LongSupplier clock) {
    this.side = new MemorySide(clock);
  }

  /** Returns a new client's way to this server. */
  public ClientTransport client() {
    return new Dialer(side);
  }

  @Override
  public void start(TransportListener listener) {
    side.start(listener);
  }

  @Override
  public void poll() {
    side.poll();
  }

  @Override
  public void disconnect(TransportPeer peer) {
    side.disconnect(peer);
  }

  @Override
  public long nowNs() {
    return side.nowNs();
  }

  @Override
  public void close() {
    side.close();
  }

  private static final class Dialer extends MemorySide implements ClientTransport {
    private final MemorySide server;

    Dialer(MemorySide server) {
      super(server.clock);
      this.server = server;
    }

    @Override
    public void connect() {
      connectTo(server);
    }
  }
}
