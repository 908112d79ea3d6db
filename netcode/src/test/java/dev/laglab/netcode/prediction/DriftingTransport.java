package dev.laglab.netcode.prediction;

import dev.laglab.netcode.transport.ClientTransport;
import dev.laglab.netcode.transport.CloseReason;
import dev.laglab.netcode.transport.ReceiveStatus;
import dev.laglab.netcode.transport.TransportListener;
import dev.laglab.netcode.transport.TransportPeer;

/** Gives a client a clock of its own: it runs fast or slow, and wraps five seconds in. */
record DriftingTransport(ClientTransport inner, int ppm) implements ClientTransport {
  private static final long ORIGIN_NS = Long.MAX_VALUE - 5_000_000_000L;

  @Override
  public void start(TransportListener listener) {
    inner.start(
        new TransportListener() {
          @Override
          public void connected(TransportPeer peer) {
            listener.connected(peer);
          }

          @Override
          public ReceiveStatus received(
              TransportPeer peer, byte[] data, int offset, int length, long arrivalNs) {
            return listener.received(peer, data, offset, length, own(arrivalNs));
          }

          @Override
          public void closed(TransportPeer peer, CloseReason reason) {
            listener.closed(peer, reason);
          }
        });
  }

  @Override
  public long nowNs() {
    return own(inner.nowNs());
  }

  @Override
  public void connect() {
    inner.connect();
  }

  @Override
  public void poll() {
    inner.poll();
  }

  @Override
  public void flush() {
    inner.flush();
  }

  @Override
  public void disconnect(TransportPeer peer) {
    inner.disconnect(peer);
  }

  private long own(long trueNs) {
    return ORIGIN_NS + trueNs + trueNs * ppm / 1_000_000;
  }
}
