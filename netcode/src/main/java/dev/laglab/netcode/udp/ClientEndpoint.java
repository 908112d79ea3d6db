package dev.laglab.netcode.udp;

import dev.laglab.netcode.transport.ClientTransport;
import dev.laglab.netcode.transport.CloseReason;
import dev.laglab.netcode.transport.TransportPeer;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.WireFormatException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The dialling side of the handshake. */
final class ClientEndpoint extends Endpoint implements ClientTransport {
  private static final long RETRY_NS = 100_000_000;

  /** A request that goes unanswered for this long may hold a stale cookie: ask for a new one. */
  private static final long FRESH_COOKIE_NS = 3_000_000_000L;

  private final InetSocketAddress server;
  private final byte @Nullable [] serverKey;
  private @Nullable Connection connection;
  private @Nullable Noise noise;
  private boolean dialing;
  private long nonce;
  private byte[] offer = new byte[0];
  private byte[] hello = new byte[0];
  private byte @Nullable [] request;
  private long startedNs;
  private long challengedNs;
  private long retryAtNs;

  ClientEndpoint(
      DatagramPort port,
      UdpSettings settings,
      InetSocketAddress server,
      byte @Nullable [] serverKey) {
    super(port, settings);
    this.server = server;
    this.serverKey = serverKey;
  }

  @Override
  public void connect() {
    if (isClosing()) {
      throw new IllegalStateException("This transport is closed");
    }
    abortAll(CloseReason.Code.CLOSED_LOCALLY, "closed by this side, to connect again");
    nonce = outlet.random.nextLong();
    offer = Handshake.bytes(settings.limits()::write);
    if (serverKey != null) {
      noise = Noise.initiator(Handshake.prologue(nonce), serverKey, ServerKeys.generate());
      offer = noise.writeFirst(offer);
    }
    hello = Handshake.build(Handshake.HELLO, nonce, out -> out.writeBits(Handshake.VERSION, 8));
    request = null;
    dialing = true;
    startedNs = nowNs();
    ask(startedNs);
  }

  @Override
  @Nullable Connection find(int id) {
    return connection != null && connection.id == id ? connection : null;
  }

  @Override
  void beforePoll(long nowNs) {
    if (dialing && nowNs - startedNs > settings.timeoutNs()) {
      String where = server.getHostString() + ":" + server.getPort();
      long millis = settings.timeoutNs() / 1_000_000;
      fail(
          CloseReason.Code.UNREACHABLE,
          outlet.explain("no answer from " + where + " within " + millis + " ms"));
    } else if (dialing && nowNs - retryAtNs >= 0) {
      ask(nowNs);
    }
  }

  @Override
  void forget(Connection ended) {
    connection = connection == ended ? null : connection;
  }

  @Override
  void onHandshake(Datagram datagram) {
    Handshake packet = dialing ? Handshake.parse(datagram.data, datagram.length) : null;
    if (packet == null || packet.nonce != nonce) {
      return;
    }
    Agreement agreement = null;
    try {
      switch (packet.type) {
        case Handshake.CHALLENGE -> onChallenge(packet.take(Cookies.BYTES));
        case Handshake.ACCEPT -> agreement = readAccept(packet.takeRest());
        case Handshake.REFUSE -> onRefuse(packet.body.readBits(8), packet.body.readBits(8));
        default -> {}
      }
    } catch (WireFormatException malformed) {
      return;
    }
    if (agreement != null) {
      open(agreement);
    }
  }

  private void ask(long nowNs) {
    if (request != null) {
      outlet.send(request, server);
    }
    if (request == null || nowNs - challengedNs > FRESH_COOKIE_NS) {
      outlet.send(hello, server);
    }
    retryAtNs = nowNs + RETRY_NS;
  }

  private void onChallenge(byte[] cookie) {
    if (request != null && nowNs() - challengedNs <= FRESH_COOKIE_NS) {
      return;
    }
    challengedNs = nowNs();
    request =
        Handshake.build(
            Handshake.CONNECT,
            nonce,
            out -> {
              out.writeBytes(cookie, 0, cookie.length);
              out.writeBits(serverKey == null ? 0 : 1, 8);
              out.writeBytes(offer, 0, offer.length);
            });
    ask(challengedNs);
  }

  private @Nullable Agreement readAccept(byte[] body) {
    byte[] terms = noise == null ? body : noise.readSecond(body);
    if (terms == null) {
      return null;
    }
    BitReader in = Handshake.reader(terms);
    int id = in.readInt();
    Limits limits = settings.limits().min(Limits.read(in));
    return noise == null
        ? new Agreement(id, limits, null, null)
        : new Agreement(id, limits, noise.toResponder(), noise.toInitiator());
  }

  private void open(Agreement agreement) {
    announceEnded();
    Connection opened = new Connection(this, outlet, settings, agreement, server, false);
    dialing = false;
    connection = opened;
    connections.add(opened);
    opened.confirmed = true;
    onConfirmed(opened);
    opened.flush();
  }

  private void onRefuse(int why, int version) {
    CloseReason.Code mismatch = CloseReason.Code.ENCRYPTION_MISMATCH;
    switch (why) {
      case Handshake.OTHER_VERSION ->
          fail(
              CloseReason.Code.WRONG_VERSION,
              "the server speaks wire format " + version + ", the client " + Handshake.VERSION);
      case Handshake.FULL -> fail(CloseReason.Code.FULL, "the server takes no more connections");
      case Handshake.NEEDS_ENCRYPTION ->
          fail(mismatch, "the server encrypts, and the client does not have its public key");
      case Handshake.HAS_NO_KEY ->
          fail(mismatch, "the client encrypts, and the server has no keys");
      case Handshake.WRONG_KEY -> fail(mismatch, "the client has another server's public key");
      default -> fail(CloseReason.Code.REJECTED, "the server refused with code " + why);
    }
  }

  private void fail(CloseReason.Code code, String text) {
    dialing = false;
    listener().closed(TransportPeer.unconnected(), new CloseReason(code, text));
  }
}
