package dev.laglab.netcode.replication;

import dev.laglab.netcode.transport.ClientTransport;
import dev.laglab.netcode.transport.CloseReason;
import dev.laglab.netcode.transport.ReceiveStatus;
import dev.laglab.netcode.transport.Transport;
import dev.laglab.netcode.transport.TransportListener;
import dev.laglab.netcode.transport.TransportPeer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** A transport whose incoming payloads of one wire byte a test can hold, lose and replay. */
class Tap implements Transport, TransportListener {
  /** The tap of a client. */
  static final class Dialer extends Tap implements ClientTransport {
    private final ClientTransport client;

    Dialer(ClientTransport client) {
      super(client);
      this.client = client;
    }

    @Override
    public void connect() {
      client.connect();
    }
  }

  final List<byte[]> held = new ArrayList<>();
  final List<byte[]> all = new ArrayList<>();
  IntPredicate holds = lane -> false;
  private final Transport inner;
  private TransportListener listener;
  private TransportPeer from;

  Tap(Transport inner) {
    this.inner = inner;
  }

  void hold(int lane) {
    holds = id -> id == lane;
  }

  /** Stops holding, and returns what was held. It is lost unless it is delivered. */
  List<byte[]> open() {
    holds = lane -> false;
    List<byte[]> taken = List.copyOf(held);
    held.clear();
    return taken;
  }

  List<byte[]> seen(int lane) {
    return all.stream().filter(payload -> payload[1] == lane).toList();
  }

  void deliver(List<byte[]> payloads) {
    payloads.forEach(payload -> listener.received(from, payload, 0, payload.length, nowNs()));
  }

  @Override
  public ReceiveStatus received(
      TransportPeer peer, byte[] data, int offset, int length, long atNs) {
    from = peer;
    byte[] copy = Arrays.copyOfRange(data, offset, offset + length);
    all.add(copy);
    if (holds.test(copy[1])) {
      held.add(copy);
      return ReceiveStatus.ACCEPTED;
    }
    return listener.received(peer, data, offset, length, atNs);
  }

  @Override
  public void connected(TransportPeer peer) {
    listener.connected(peer);
  }

  @Override
  public void closed(TransportPeer peer, CloseReason reason) {
    listener.closed(peer, reason);
  }

  @Override
  public void start(TransportListener listener) {
    this.listener = listener;
    inner.start(this);
  }

  @Override
  public void poll() {
    inner.poll();
  }

  @Override
  public void disconnect(TransportPeer peer) {
    inner.disconnect(peer);
  }

  @Override
  public long nowNs() {
    return inner.nowNs();
  }

  @Override
  public void close() {
    inner.close();
  }
}
