package dev.laglab.proxy.internal.relay;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Session;
import dev.laglab.link.internal.settings.Settings;
import dev.laglab.proxy.internal.io.Endpoint;
import dev.laglab.proxy.internal.io.Payload;
import dev.laglab.proxy.internal.io.UdpSocket;
import dev.laglab.proxy.internal.relay.RouteSpec.Feature;
import io.netty.buffer.ByteBuf;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;

/** One client's session: its own socket towards the server, and a lane each way. */
final class Client implements UdpSocket.Receiver {
  private final RouteContext context;
  private final InetSocketAddress address;
  private final Lane.Buffers buffers;
  private final Session<Payload> session;
  private final Lane up;
  private final Lane down;
  private final long openedNs;
  private InetSocketAddress server;
  private UdpSocket upstream;
  private long lastSentNs;
  private long lastAnsweredNs;

  /** Fails, without using up an ordinal, if there is no socket to be had. */
  Client(RouteContext context, InetSocketAddress address, UdpSocket replySocket, long nowNs)
      throws IOException {
    this.context = context;
    this.address = address;
    server = context.target().address();
    context.loop().requireRoom(1);
    long ordinal = context.route().sessionsOpened() + 1;
    upstream =
        context.open(
            SourceAddress.pick(context.spec(), server, ordinal), false, Direction.DOWN, this);
    buffers = new Lane.Buffers(context);
    session = context.route().open(buffers);
    up =
        new Lane(
            context,
            session.link(Direction.UP),
            upstream,
            flow(context, ordinal, Direction.UP, address, server));
    down =
        new Lane(
            context,
            session.link(Direction.DOWN),
            replySocket,
            flow(context, ordinal, Direction.DOWN, address, server));
    openedNs = nowNs;
    lastSentNs = nowNs;
    lastAnsweredNs = nowNs;
    Settings own = context.spec().clients().pick(ordinal, address);
    if (own != null) {
      session.change(own, nowNs);
    }
  }

  static Tap.Flow flow(
      RouteContext context,
      long ordinal,
      Direction direction,
      InetSocketAddress client,
      InetSocketAddress server) {
    return new Tap.Flow(context.spec().name(), ordinal, direction, client, server);
  }

  void fromClient(ByteBuf payload, UdpSocket replySocket, long nowNs) {
    lastSentNs = nowNs;
    down.leaveBy(replySocket);
    buffers.workOn(up).accept(payload, nowNs);
  }

  @Override
  public void received(UdpSocket socket, DatagramPacket packet, long nowNs) {
    if (packet.sender().equals(server) || accepts(packet.sender())) {
      lastAnsweredNs = nowNs;
      buffers.workOn(down).accept(packet.content(), nowNs);
    } else {
      context
          .route()
          .totals(Direction.DOWN)
          .refuse(packet.content().readableBytes(), DropCause.REFUSED);
      context
          .tap()
          .dropped(
              flow(context, ordinal(), Direction.DOWN, address, packet.sender()),
              packet.content(),
              DropCause.REFUSED,
              nowNs);
    }
  }

  @Override
  public void failed(Throwable cause) {
    context.readFailed(cause);
  }

  /** Decides about a datagram from somewhere else than the server's known address. */
  private boolean accepts(InetSocketAddress sender) {
    // A server on a wildcard address answers from 127.0.0.1, whichever 127.x was dialled.
    boolean sameHost =
        sender.getAddress().equals(server.getAddress())
            || (sender.getAddress().isLoopbackAddress() && server.getAddress().isLoopbackAddress());
    if (!sameHost) {
      context
          .warnings()
          .warn(
              Warnings.Kind.STRANGER,
              () ->
                  "refused a datagram from "
                      + Endpoint.of(sender)
                      + ", which is not the server at "
                      + Endpoint.of(server));
      return false;
    }
    if (sender.getPort() == server.getPort()) {
      return true;
    }
    if (!context.spec().has(Feature.FOLLOW_PORT)) {
      context
          .warnings()
          .warn(
              Warnings.Kind.HINT_FOLLOW_PORT,
              () ->
                  "the server answered from port "
                      + sender.getPort()
                      + ", not "
                      + server.getPort()
                      + "; add --follow-port to relay such answers");
      return false;
    }
    serverIs(sender);
    return true;
  }

  /**
   * Moves to a new source port, as a NAT does. Answers to the old one are lost, as they would be.
   */
  void rebind() throws IOException {
    rebind(server);
  }

  /** Moves to the server's new address. */
  void moveTo(InetSocketAddress next) throws IOException {
    rebind(next);
    serverIs(next);
  }

  private void rebind(InetSocketAddress towards) throws IOException {
    UdpSocket old = upstream;
    upstream =
        context.open(
            SourceAddress.pick(context.spec(), towards, ordinal()), false, Direction.DOWN, this);
    up.leaveBy(upstream);
    context.close(old);
  }

  private void serverIs(InetSocketAddress next) {
    server = next;
    up.serverIs(next);
    down.serverIs(next);
  }

  void refresh(long nowNs) {
    up.refresh(nowNs);
    down.refresh(nowNs);
  }

  void close() {
    buffers.workOn(up).close();
    buffers.workOn(down).close();
    context.close(upstream);
  }

  long ordinal() {
    return session.ordinal();
  }

  Session<Payload> session() {
    return session;
  }

  InetSocketAddress address() {
    return address;
  }

  InetSocketAddress server() {
    return server;
  }

  UdpSocket upstream() {
    return upstream;
  }

  /** Returns for how long nothing has arrived from either side; 0 while anything is in flight. */
  long idleNs(long nowNs) {
    return up.link().inFlight() + down.link().inFlight() > 0
        ? 0
        : nowNs - Math.max(lastSentNs, lastAnsweredNs);
  }

  long unansweredNs(long nowNs) {
    return nowNs - lastAnsweredNs;
  }

  long received(Direction direction) {
    return session.link(direction).counters().received();
  }

  SessionReport report(long nowNs) {
    return new SessionReport(
        ordinal(),
        address,
        upstream.address(),
        server,
        nowNs - openedNs,
        idleNs(nowNs),
        session.settingsAt(nowNs),
        session.notesAt(nowNs),
        session.hasOwnSettings(),
        up.link().counters().snapshot(up.link().inFlight()),
        down.link().counters().snapshot(down.link().inFlight()));
  }
}
