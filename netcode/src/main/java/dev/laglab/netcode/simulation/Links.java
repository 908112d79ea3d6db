package dev.laglab.netcode.simulation;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import dev.laglab.link.internal.Agenda;
import dev.laglab.link.internal.Counts;
import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Link;
import dev.laglab.link.internal.Route;
import dev.laglab.link.internal.RouteReport;
import dev.laglab.link.internal.Session;
import dev.laglab.link.internal.Summary;
import dev.laglab.link.internal.settings.Settings;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A route's links for many clients, handing out their datagrams in order of time. */
final class Links {
  /** One link in the agenda. */
  private static final class Flow extends Agenda.Entry {
    final Link<Parcel> link;

    Flow(Link<Parcel> link) {
      this.link = link;
    }
  }

  /** One client's two links. */
  final class Pair {
    private final Session<Parcel> session = route.open(parcels);
    private final Flow up = new Flow(session.link(Direction.UP));
    private final Flow down = new Flow(session.link(Direction.DOWN));

    void offer(Direction direction, byte[] data, int length, InetSocketAddress client, long nowNs) {
      Flow flow = direction == Direction.UP ? up : down;
      Parcel parcel = parcels.take(data, length, client, direction);
      if (parcel == null) {
        flow.link.refuse(length, DropCause.MEMORY_CAP, nowNs);
      } else {
        flow.link.offer(parcel, length, nowNs);
      }
      agenda.set(flow, flow.link.nextDueNs());
    }

    /** Gives this client settings of its own, or with null those of the route. */
    void change(@Nullable LinkSettings settings, long nowNs) {
      session.change(settings == null ? null : Settings.of(settings), nowNs);
      revisit(nowNs);
    }

    Counts counts(Direction direction) {
      Link<Parcel> link = session.link(direction);
      return link.counters().snapshot(link.inFlight());
    }

    /** Counts a datagram that came out of the link, and then could not be passed on. */
    void failed(Parcel parcel, DropCause cause) {
      session.link(parcel.direction).sendFailed(parcel.length, cause);
    }

    void close() {
      for (Flow flow : List.of(up, down)) {
        flow.link.clear();
        agenda.set(flow, Link.NEVER);
      }
      pairs.remove(this);
    }

    private void revisit(long nowNs) {
      agenda.set(up, Math.min(nowNs, up.link.nextDueNs()));
      agenda.set(down, Math.min(nowNs, down.link.nextDueNs()));
    }
  }

  final Route route;
  final Parcels parcels = new Parcels();
  private final Agenda<Flow> agenda = new Agenda<>();
  private final List<Pair> pairs = new ArrayList<>();

  Links(LinkSettings settings) {
    this.route = new Route(Route.DEFAULT_NAME, settings);
  }

  Pair open() {
    Pair pair = new Pair();
    pairs.add(pair);
    return pair;
  }

  void change(LinkSettings settings, long nowNs) {
    route.change(Settings.of(settings), nowNs);
    pairs.forEach(pair -> pair.revisit(nowNs));
  }

  long nextDueNs() {
    return agenda.nextDueNs();
  }

  /** Returns the next datagram that is due, or null. The caller gives it back to the pool. */
  @Nullable Parcel poll(long nowNs) {
    for (Flow flow = agenda.peekDue(nowNs); flow != null; flow = agenda.peekDue(nowNs)) {
      Parcel parcel = flow.link.poll(nowNs);
      agenda.set(flow, flow.link.nextDueNs());
      if (parcel != null) {
        parcel.dueNs = flow.link.lastDueNs();
        return parcel;
      }
    }
    return null;
  }

  String summary(String host, long nowNs) {
    return new Summary(host, List.of(RouteReport.of(route, nowNs))).toText();
  }
}
