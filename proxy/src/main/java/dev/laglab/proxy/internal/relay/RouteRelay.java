package dev.laglab.proxy.internal.relay;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.DirectionReport;
import dev.laglab.link.internal.Json;
import dev.laglab.link.internal.Link;
import dev.laglab.link.internal.Route;
import dev.laglab.link.internal.RouteReport;
import dev.laglab.link.internal.settings.Settings;
import dev.laglab.proxy.internal.io.Endpoint;
import dev.laglab.proxy.internal.io.Loop;
import dev.laglab.proxy.internal.relay.RouteSpec.Feature;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One running route. Its public methods hand their work to the loop and wait for it. */
public final class RouteRelay {
  /** Tries to find a port that is free for UDP and TCP alike. */
  private static final int PORT_TRIES = 20;

  private final RouteContext context;
  private final Loop loop;
  private final Route route;
  private final Clients clients;
  private final @Nullable TcpListener tcp;
  private final Sweeper sweeper;
  private final InetSocketAddress address;

  /**
   * A route's link at one moment.
   *
   * @param given the settings as they were set, with the seed and any scenario
   * @param current those to which the scenario has come; without one, the same
   * @param cut whether the scenario has the link cut
   */
  public record LinkState(
      Settings given,
      Settings current,
      List<String> notes,
      boolean cut,
      long scenarioElapsedNs,
      long upQueuedBytes,
      long downQueuedBytes) {}

  private RouteRelay(RouteContext context, Clients clients, @Nullable TcpListener tcp) {
    this.context = context;
    this.loop = context.loop();
    this.route = context.route();
    this.clients = clients;
    this.tcp = tcp;
    this.address = clients.listener().address();
    this.sweeper = new Sweeper(context, clients);
    loop.schedule(sweeper, System.nanoTime());
  }

  /** Binds the route's sockets. Call it on the loop. */
  static RouteRelay open(RouteContext context, InetSocketAddress listen, boolean hintTcp)
      throws IOException {
    boolean needsTcp = context.spec().has(Feature.TCP);
    for (int tries = 1; ; tries++) {
      Clients clients;
      try {
        clients = new Clients(context, listen);
      } catch (IOException e) {
        throw cannotListen("UDP", listen, e);
      }
      try {
        return new RouteRelay(
            context,
            clients,
            needsTcp || hintTcp ? new TcpListener(context, clients.listener().address()) : null);
      } catch (IOException e) {
        if (!needsTcp) {
          return new RouteRelay(context, clients, null);
        }
        clients.close();
        if (listen.getPort() != 0 || tries == PORT_TRIES) {
          throw cannotListen("TCP", listen, e);
        }
      }
    }
  }

  private static IOException cannotListen(
      String protocol, InetSocketAddress address, IOException cause) {
    return new IOException(
        "cannot listen on " + protocol + " " + Endpoint.of(address) + ": " + cause.getMessage(),
        cause);
  }

  public RouteSpec spec() {
    return context.spec();
  }

  /** Returns the address that it really listens on. */
  public InetSocketAddress address() {
    return address;
  }

  public LinkState link() {
    return loop.get(
        () -> {
          long nowNs = System.nanoTime();
          return new LinkState(
              route.settings(),
              route.settingsAt(nowNs),
              route.notesAt(nowNs),
              route.isCutAt(nowNs),
              route.scenarioElapsedNs(nowNs),
              queuedBytes(Direction.UP),
              queuedBytes(Direction.DOWN));
        });
  }

  /** Replaces the settings. They are in force on return, and nothing in flight is lost. */
  public void change(Settings settings) {
    loop.perform(
        () -> {
          long nowNs = System.nanoTime();
          route.change(settings, nowNs);
          clients.all().forEach(client -> client.refresh(nowNs));
          clients.scheduleRebind(nowNs - 1);
          if (tcp != null) {
            tcp.refresh(nowNs);
          }
        });
  }

  /**
   * Gives a session its own settings, or with null the route's again.
   *
   * @throws NoSuchElementException if it is not open, as from the other methods that take an id
   */
  public void changeSession(long id, @Nullable Settings settings) {
    loop.perform(
        () -> {
          long nowNs = System.nanoTime();
          Client client = client(id);
          client.session().change(settings, nowNs);
          client.refresh(nowNs);
        });
  }

  /** Gives a session a new source port, as a NAT does. */
  public SessionReport rebind(long id) throws IOException {
    return loop.call(
        () -> {
          Client client = client(id);
          client.rebind();
          return client.report(System.nanoTime());
        });
  }

  public SessionReport session(long id) {
    return loop.get(() -> client(id).report(System.nanoTime()));
  }

  /** Returns up to {@code most} sessions with an id above {@code afterId}, oldest first. */
  public List<SessionReport> sessions(long afterId, int most) {
    return loop.get(
        () -> {
          long nowNs = System.nanoTime();
          return clients.all().stream()
              .filter(client -> client.ordinal() > afterId)
              .limit(most)
              .map(client -> client.report(nowNs))
              .toList();
        });
  }

  /** Returns up to {@code most} sessions: those that have been active most lately, oldest first. */
  public List<SessionReport> activeSessions(int most) {
    return loop.get(
        () -> {
          long nowNs = System.nanoTime();
          return clients.all().stream()
              .sorted(
                  Comparator.comparingLong(
                      client -> client.idleNs(nowNs) / TimeUnit.SECONDS.toNanos(2)))
              .limit(most)
              .sorted(Comparator.comparingLong(Client::ordinal))
              .map(client -> client.report(nowNs))
              .toList();
        });
  }

  public int openSessions() {
    return loop.get(() -> clients.all().size());
  }

  /** Returns the audit so far. */
  public RouteReport report() {
    context.kernel().sample();
    return loop.get(this::reportNow);
  }

  private RouteReport reportNow() {
    Map<String, Object> details =
        Json.object("listen", Endpoint.of(address).toString(), "to", spec().to().toString());
    if (tcp != null && spec().has(Feature.TCP)) {
      details.put("tcp", tcp.report());
    }
    return new RouteReport(
        route.name(),
        route.seed(),
        route.sessionsOpened(),
        report(Direction.UP),
        report(Direction.DOWN),
        details,
        context.warnings().forSummary());
  }

  private DirectionReport report(Direction direction) {
    return DirectionReport.of(
        route, direction, context.kernel().read(context.kernelDrops(direction)), System.nanoTime());
  }

  private long queuedBytes(Direction direction) {
    return clients.all().stream()
        .mapToLong(client -> client.session().link(direction).queuedBytes())
        .sum();
  }

  private Client client(long id) {
    return clients.all().stream()
        .filter(client -> client.ordinal() == id)
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("no session " + id + " is open"));
  }

  // The rest is for Relay, which calls it on the loop.

  RouteContext context() {
    return context;
  }

  void stopReading() {
    loop.schedule(sweeper, Link.NEVER);
    clients.stopReading();
    if (tcp != null) {
      tcp.stopReading();
    }
  }

  boolean isEmpty() {
    return route.totals(Direction.UP).inFlight() + route.totals(Direction.DOWN).inFlight() == 0
        && (tcp == null || tcp.isEmpty());
  }

  RouteReport close() {
    loop.schedule(sweeper, Link.NEVER);
    clients.close();
    if (tcp != null) {
      tcp.close();
    }
    return reportNow();
  }
}
