package dev.laglab.proxy.internal.relay;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Link;
import dev.laglab.proxy.internal.io.Descriptors;
import dev.laglab.proxy.internal.io.Endpoint;
import dev.laglab.proxy.internal.io.Failures;
import dev.laglab.proxy.internal.io.Timer;
import dev.laglab.proxy.internal.io.UdpSocket;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The session table of a route: it takes what clients send, and opens and closes their sessions.
 */
final class Clients implements UdpSocket.Receiver {
  private static final long RETRY_SOCKET_NS = TimeUnit.MILLISECONDS.toNanos(50);

  private final RouteContext context;
  private final Map<InetSocketAddress, Client> byAddress = new LinkedHashMap<>();
  private final Listener listener;
  private final Rebinder rebinder = new Rebinder();
  private long noSocketUntilNs = Long.MIN_VALUE;

  Clients(RouteContext context, InetSocketAddress listen) throws IOException {
    this.context = context;
    this.listener = new Listener(context, listen, this);
  }

  @Override
  public void received(UdpSocket socket, DatagramPacket packet, long nowNs) {
    UdpSocket replySocket = listener.replySocket(socket, packet.recipient());
    Client client = byAddress.get(packet.sender());
    if (client != null) {
      client.fromClient(packet.content(), replySocket, nowNs);
    } else {
      welcome(packet, replySocket, nowNs);
    }
  }

  @Override
  public void failed(Throwable cause) {
    context.readFailed(cause);
  }

  private void welcome(DatagramPacket packet, UdpSocket replySocket, long nowNs) {
    Client client = open(packet.sender(), replySocket, nowNs);
    if (client == null) {
      context
          .route()
          .totals(Direction.UP)
          .refuse(packet.content().readableBytes(), DropCause.REFUSED);
      context
          .tap()
          .dropped(
              Client.flow(context, 0, Direction.UP, packet.sender(), context.target().address()),
              packet.content(),
              DropCause.REFUSED,
              nowNs);
      return;
    }
    byAddress.put(client.address(), client);
    client.fromClient(packet.content(), replySocket, nowNs);
    context
        .warnings()
        .event("session " + client.ordinal() + " opened for " + Endpoint.of(client.address()));
    if (client.ordinal() == 1) {
      scheduleRebind(nowNs - 1);
    }
  }

  private @Nullable Client open(InetSocketAddress sender, UdpSocket replySocket, long nowNs) {
    if (byAddress.size() >= context.spec().maxSessions()) {
      context
          .warnings()
          .warn(
              Warnings.Kind.SESSION_CAP,
              () ->
                  "refused "
                      + Endpoint.of(sender)
                      + ": all "
                      + byAddress.size()
                      + " sessions are in use; raise --max-sessions or lower --idle-timeout");
      return null;
    }
    try {
      return nowNs < noSocketUntilNs ? null : new Client(context, sender, replySocket, nowNs);
    } catch (IOException e) {
      noSocketUntilNs = nowNs + RETRY_SOCKET_NS;
      noSocket("refused " + Endpoint.of(sender), e);
      return null;
    }
  }

  void noSocket(String outcome, IOException cause) {
    context
        .warnings()
        .warn(
            Warnings.Kind.NO_SOCKET,
            () ->
                outcome
                    + ": no socket to be had with "
                    + byAddress.size()
                    + " sessions open ("
                    + Failures.reason(cause)
                    + "); "
                    + Descriptors.ADVICE
                    + " or lower --idle-timeout");
  }

  Listener listener() {
    return listener;
  }

  /** Returns the sessions, oldest first. */
  Collection<Client> all() {
    return byAddress.values();
  }

  /** Closes the sessions that have been idle for the timeout. */
  void closeIdle(long nowNs) {
    for (Iterator<Client> clients = all().iterator(); clients.hasNext(); ) {
      Client client = clients.next();
      if (client.idleNs(nowNs) >= context.spec().idleTimeoutNs()) {
        clients.remove();
        client.close();
        context.warnings().event("session " + client.ordinal() + " closed: idle");
      }
    }
  }

  /** Sets the timer for the scenario's first rebind after this time. */
  void scheduleRebind(long afterNs) {
    context.loop().schedule(rebinder, context.route().nextRebindAfter(afterNs));
  }

  void stopReading() {
    listener.sockets().forEach(UdpSocket::stopReading);
    all().forEach(client -> client.upstream().stopReading());
    context.loop().schedule(rebinder, Link.NEVER);
  }

  void close() {
    context.loop().schedule(rebinder, Link.NEVER);
    all().forEach(Client::close);
    byAddress.clear();
    listener.sockets().forEach(context::close);
  }

  private final class Rebinder extends Timer {
    @Override
    protected long fire(long nowNs) {
      for (Client client : all()) {
        try {
          if (!client.session().hasOwnSettings()) {
            client.rebind();
          }
        } catch (IOException e) {
          noSocket("could not rebind session " + client.ordinal(), e);
        }
      }
      return context.route().nextRebindAfter(nowNs);
    }
  }
}
