package dev.laglab.examples.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The server's record of one player, tick by tick: on the server, or as a client fetched it. */
final class Trail {
  private final List<TickRecord> ticks = new ArrayList<>();
  private long firstTick;

  /** Adds a tick. Those that a stalled server skipped are recorded as standing still in silence. */
  void add(long tick, TickRecord record) {
    if (ticks.isEmpty()) {
      firstTick = tick;
    }
    while (endTick() < tick) {
      ticks.add(new TickRecord(ticks.get(ticks.size() - 1).point(), false, false, true, 0));
    }
    ticks.add(record);
  }

  long firstTick() {
    return firstTick;
  }

  /** Returns the tick after the last. */
  long endTick() {
    return firstTick + ticks.size();
  }

  /** Returns what there is of the ticks from {@code from} up to, but without, {@code to}. */
  List<TickRecord> between(long from, long to) {
    long start = Math.max(from, firstTick);
    long end = Math.min(to, endTick());
    return start >= end
        ? List.of()
        : ticks.subList((int) (start - firstTick), (int) (end - firstTick));
  }

  /** Returns the place at a tick, or between two. */
  Optional<Point> at(double tick) {
    long before = (long) Math.floor(tick);
    long after = (long) Math.ceil(tick);
    if (before < firstTick || after >= endTick()) {
      return Optional.empty();
    }
    Point from = ticks.get((int) (before - firstTick)).point();
    Point to = ticks.get((int) (after - firstTick)).point();
    return Optional.of(from.towards(to, tick - (double) before));
  }
}
