package dev.laglab.netcode.udp;

import dev.laglab.netcode.transport.CloseReason;
import dev.laglab.netcode.wire.WireFormatException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The listening side of the handshake. */
final class ServerEndpoint extends Endpoint implements UdpServer {
  /** Accepted clients that have not yet answered. A further one displaces the oldest. */
  private static final int MAX_PENDING = 1024;

  /** An accepted client, with the answer to repeat if it asks again. */
  private static final class Pending {
    final long nonce;
    final Connection connection;
    final byte[] accept;

    Pending(long nonce, Connection connection, byte[] accept) {
      this.nonce = nonce;
      this.connection = connection;
      this.accept = accept;
    }
  }

  private final @Nullable ServerKeys keys;
  private final Cookies cookies;
  private final ConnectionTable table;
  private final List<Pending> pending = new ArrayList<>();
  private final KeyExchangeBudget keyExchanges;

  ServerEndpoint(DatagramPort port, UdpSettings settings, @Nullable ServerKeys keys) {
    super(port, settings);
    this.keys = keys;
    this.cookies = new Cookies(outlet.random, port.nowNs());
    this.table = new ConnectionTable(settings.maxConnections() + MAX_PENDING);
    this.keyExchanges = new KeyExchangeBudget(port.nowNs());
  }

  @Override
  public InetSocketAddress localAddress() {
    return outlet.port.localAddress();
  }

  /** Only now is an older connection from the address replaced: a replayed request cannot do it. */
  @Override
  public void onConfirmed(Connection connection) {
    pending.removeIf(each -> each.connection == connection);
    for (Connection other : connections) {
      if (other != connection && other.confirmed && other.remote().equals(connection.remote())) {
        other.finish(new CloseReason(CloseReason.Code.REPLACED, "it connected again"));
      }
    }
    announceEnded();
    super.onConfirmed(connection);
  }

  @Override
  @Nullable Connection find(int id) {
    return table.find(id);
  }

  @Override
  void beforePoll(long nowNs) {
    keyExchanges.refill(nowNs);
  }

  @Override
  void forget(Connection connection) {
    table.remove(connection);
    pending.removeIf(each -> each.connection == connection);
  }

  @Override
  void onHandshake(Datagram datagram) {
    Handshake packet = Handshake.parse(datagram.data, datagram.length);
    byte[] answer = packet == null ? null : answer(packet, datagram);
    if (answer != null) {
      outlet.send(answer, datagram.from);
    }
  }

  private byte @Nullable [] answer(Handshake packet, Datagram datagram) {
    try {
      if (packet.type == Handshake.HELLO && datagram.length >= Handshake.HELLO_BYTES) {
        return onHello(packet, datagram.from);
      }
      boolean verified =
          packet.type == Handshake.CONNECT
              && cookies.isValid(packet.take(Cookies.BYTES), datagram.from, packet.nonce, nowNs());
      return verified ? onConnect(packet, datagram.from) : null;
    } catch (WireFormatException malformed) {
      return null;
    }
  }

  private byte[] onHello(Handshake hello, InetSocketAddress from) {
    if (hello.body.readBits(8) != Handshake.VERSION) {
      return refusal(hello, Handshake.OTHER_VERSION);
    }
    byte[] cookie = cookies.issue(from, hello.nonce, nowNs());
    return Handshake.build(
        Handshake.CHALLENGE, hello.nonce, out -> out.writeBytes(cookie, 0, cookie.length));
  }

  private byte @Nullable [] onConnect(Handshake request, InetSocketAddress from) {
    for (Pending each : pending) {
      if (each.nonce == request.nonce && each.connection.remote().equals(from)) {
        return each.accept;
      }
    }
    boolean encrypted = request.body.readBits(8) != 0;
    if (encrypted != (keys != null)) {
      return refusal(request, encrypted ? Handshake.HAS_NO_KEY : Handshake.NEEDS_ENCRYPTION);
    }
    makeRoom(from);
    if (connections.size() >= settings.maxConnections()
        && (connections.size() > settings.maxConnections() || !isConnected(from))) {
      return refusal(request, Handshake.FULL);
    }
    if (keys == null) {
      return accept(request.nonce, from, request.takeRest(), null);
    }
    if (!keyExchanges.take(from.getAddress())) {
      return null;
    }
    Noise noise = Noise.responder(Handshake.prologue(request.nonce), keys, ServerKeys.generate());
    byte[] payload = noise.readFirst(request.takeRest());
    return payload == null
        ? refusal(request, Handshake.WRONG_KEY)
        : accept(request.nonce, from, payload, noise);
  }

  private byte[] accept(long nonce, InetSocketAddress from, byte[] payload, @Nullable Noise noise) {
    Limits limits = settings.limits().min(Limits.read(Handshake.reader(payload)));
    int id = table.freeId(outlet.random);
    byte[] terms =
        Handshake.bytes(
            out -> {
              out.writeInt(id);
              limits.write(out);
            });
    byte[] body = noise == null ? terms : noise.writeSecond(terms);
    Agreement agreement =
        noise == null
            ? new Agreement(id, limits, null, null)
            : new Agreement(id, limits, noise.toInitiator(), noise.toResponder());
    Connection connection = new Connection(this, outlet, settings, agreement, from, true);
    byte[] accept =
        Handshake.build(Handshake.ACCEPT, nonce, out -> out.writeBytes(body, 0, body.length));
    table.add(connection);
    connections.add(connection);
    pending.add(new Pending(nonce, connection, accept));
    return accept;
  }

  /** Drops a pending client if this address has several, or if the table is full. */
  private void makeRoom(InetSocketAddress from) {
    List<Pending> own =
        pending.stream().filter(each -> each.connection.remote().equals(from)).toList();
    boolean full = pending.size() >= MAX_PENDING || connections.size() >= settings.maxConnections();
    // Two may wait, so that a late copy of an old request does not displace the new one.
    List<Pending> crowd = own.size() >= 2 ? own : pending;
    if (own.size() >= 2 || (full && !pending.isEmpty())) {
      crowd.get(0).connection.finish(new CloseReason(CloseReason.Code.REPLACED, "displaced"));
    }
    announceEnded();
  }

  private boolean isConnected(InetSocketAddress address) {
    return connections.stream().anyMatch(each -> each.remote().equals(address));
  }

  private static byte[] refusal(Handshake request, int why) {
    return Handshake.build(
        Handshake.REFUSE,
        request.nonce,
        out -> {
          out.writeBits(why, 8);
          out.writeBits(Handshake.VERSION, 8);
        });
  }
}
