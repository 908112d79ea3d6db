package dev.laglab.netcode.transport;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The connections of one server or client of a {@link MemoryTransport}. */
final class MemorySide {
  private final List<MemoryPeer> peers = new ArrayList<>();
  private @Nullable TransportListener listener;
  private boolean refused;
  private boolean closed;

  void start(TransportListener listener) {
    if (this.listener != null) {
      throw new IllegalStateException("This transport already belongs to a session");
    }
    this.listener = listener;
  }

  void connectTo(MemorySide server, LongSupplier clock) {
    disconnectAll();
    refused = server.closed;
    if (!refused) {
      MemoryPeer near = new MemoryPeer(clock);
      peers.add(near);
      server.peers.add(near.otherEnd());
    }
  }

  void poll() {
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

  void close() {
    closed = true;
    disconnectAll();
  }

  private void disconnectAll() {
    peers.forEach(MemoryPeer::disconnect);
  }
}
