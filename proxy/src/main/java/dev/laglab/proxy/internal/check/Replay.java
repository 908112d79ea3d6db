package dev.laglab.proxy.internal.check;

import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Link;
import dev.laglab.link.internal.Payloads;
import dev.laglab.link.internal.Route;
import dev.laglab.link.internal.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs traffic through the link in virtual time: what a perfect machine would have delivered. */
final class Replay implements Payloads<Replay.Datagram> {
  /** A test datagram without its bytes. */
  static final class Datagram {
    private final int number;
    private boolean damaged;

    private Datagram(int number) {
      this.number = number;
    }
  }

  private record Arrival(Datagram datagram, long atNs) {}

  private Replay() {}

  /** {@code epochNs} is when the route's first datagram was sent. */
  static Arrivals of(Traffic traffic, Settings seeded, long epochNs) {
    Route route = new Route(Route.DEFAULT_NAME, seeded);
    Replay payloads = new Replay();
    List<Link<Datagram>> links = new ArrayList<>();
    for (int client = 0; client < traffic.clients(); client++) {
      links.add(route.open(payloads).link(traffic.direction()));
    }
    // Starts the route's clock without touching the traffic's own links.
    route.open(payloads).link(traffic.direction()).refuse(0, DropCause.REFUSED, epochNs);
    List<Arrival> arrived = new ArrayList<>();
    for (int i = 0; i < traffic.count(); i++) {
      Link<Datagram> link = links.get(i % links.size());
      takeUntil(traffic.sentNs()[i], link, arrived);
      link.offer(new Datagram(i), traffic.size(), traffic.sentNs()[i]);
    }
    links.forEach(link -> takeUntil(Link.NEVER - 1, link, arrived));
    arrived.sort(Comparator.comparingLong(Arrival::atNs));
    Arrivals arrivals = new Arrivals(traffic);
    arrived.forEach(
        arrival ->
            arrivals.add(arrival.datagram().number, arrival.datagram().damaged, arrival.atNs()));
    return arrivals;
  }

  private static void takeUntil(long endNs, Link<Datagram> link, List<Arrival> arrived) {
    while (link.nextDueNs() <= endNs) {
      Datagram datagram = link.poll(link.nextDueNs());
      if (datagram != null) {
        arrived.add(new Arrival(datagram, link.lastDueNs()));
      }
    }
  }

  @Override
  public Datagram copy(Datagram datagram) {
    return new Datagram(datagram.number);
  }

  @Override
  public void flipBit(Datagram datagram, int bit) {
    datagram.damaged = true;
  }

  @Override
  public void dropped(Datagram datagram, DropCause cause) {}
}
