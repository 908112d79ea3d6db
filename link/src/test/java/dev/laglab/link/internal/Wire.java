package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import dev.laglab.link.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** One link in virtual time, with a record of what came out of it. */
final class Wire implements Payloads<Wire.Datagram> {
  static final long MS = 1_000_000;

  /** Far from zero and negative, as System.nanoTime may be. */
  static final long START = -5_000_000_000_000L;

  static final class Datagram {
    long n;
    long sentNs;
    long arrivedNs;
    int flipped = -1;
    DropCause cause;

    double delayMs() {
      return (arrivedNs - sentNs) / 1e6;
    }
  }

  final Route route;
  final Session<Datagram> session;
  final Link<Datagram> link;
  final List<Datagram> arrived = new ArrayList<>();
  final List<Datagram> dropped = new ArrayList<>();
  long nowNs = START;
  private long sent;

  Wire(String settings) {
    this(settings(settings));
  }

  Wire(Settings settings) {
    this(
        new Route(
            Route.DEFAULT_NAME, settings.seed().isPresent() ? settings : settings.withSeed(1)),
        Direction.UP);
  }

  Wire(Route route, Direction direction) {
    this.route = route;
    session = route.open(this);
    link = session.link(direction);
  }

  static Settings settings(String text) {
    return Settings.of(LinkSettings.parse(text));
  }

  Wire send(int count, int size, long gapNs) {
    for (int i = 0; i < count; i++) {
      Datagram datagram = new Datagram();
      datagram.n = ++sent;
      datagram.sentNs = nowNs;
      link.offer(datagram, size, nowNs);
      runUntil(nowNs + gapNs);
    }
    return this;
  }

  Wire change(String settings) {
    route.change(settings(settings), nowNs);
    collect();
    return this;
  }

  void runUntil(long endNs) {
    while (link.nextDueNs() <= endNs) {
      nowNs = Math.max(nowNs, link.nextDueNs());
      collect();
    }
    nowNs = endNs;
  }

  Wire drain() {
    while (link.nextDueNs() != Link.NEVER) {
      runUntil(link.nextDueNs());
    }
    return this;
  }

  List<Long> arrivedNumbers() {
    return arrived.stream().map(datagram -> datagram.n).toList();
  }

  List<Long> droppedNumbers(DropCause cause) {
    return dropped.stream().filter(d -> d.cause == cause).map(d -> d.n).toList();
  }

  double[] delaysMs() {
    return arrived.stream().mapToDouble(Datagram::delayMs).toArray();
  }

  Counts counts() {
    return link.counters().snapshot(link.inFlight());
  }

  private void collect() {
    for (Datagram due = link.poll(nowNs); due != null; due = link.poll(nowNs)) {
      due.arrivedNs = nowNs;
      arrived.add(due);
    }
  }

  @Override
  public Datagram copy(Datagram datagram) {
    Datagram copy = new Datagram();
    copy.n = datagram.n;
    copy.sentNs = datagram.sentNs;
    return copy;
  }

  @Override
  public void flipBit(Datagram datagram, int bit) {
    datagram.flipped = bit;
  }

  @Override
  public void dropped(Datagram datagram, DropCause cause) {
    datagram.cause = cause;
    dropped.add(datagram);
  }
}
