package dev.laglab.netcode.transport;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The connections of one server or client of a {@link MemoryTransport}. */
class MemorySide implements Transport {
  final LongSupplier clock;
  private final List<MemoryPeer> peers = new ArrayList<>();
  private @Nullable TransportListener listener;
  private boolean refused;
  private boolean closed;

  MemorySide(LongSupplier clock) {
    this.clock = clock;
  }

  @Override
  public void start(TransportListener listener) {
    if (this.listener != null) {
      throw new IllegalStateException("This transport already belongs to a session");
    }
    this.listener = listener;
  }

  void connectTo(MemorySide server) {
    disconnectAll();
    refused = server.closed;
    if (!refused) {
      MemoryPeer near = new MemoryPeer(clock);
      peers.add(near);
      server.peers.add(near.otherEnd());
    }
  }

  @Override
  public void poll() {
    TransportListener target = Objects.requireNonNull(listener, "start was not called");
    if (refused) {
      refused = false;
      target.closed(
          TransportPeer.unconnected(),
          new CloseReason(CloseReason.Code.UNREACHABLE, "the server is closed"));
    }
    for (int i = 0; i < peers.size() && !closed; i++) {
      MemoryPeer peer = peers.get(i);
      CloseReason end = peer.deliver(target);
      if (end != null && !closed) {
        peers.remove(i--);
        target.closed(peer, end);
      }
    }
  }

  @Override
  public void disconnect(TransportPeer peer) {
    ((MemoryPeer) peer).disconnect();
  }

  @Override
  public long nowNs() {
    return clock.getAsLong();
  }

  @Override
  public void close() {
    closed = true;
    disconnectAll();
  }

  private void disconnectAll() {
    peers.forEach(MemoryPeer::disconnect);
  }
}
