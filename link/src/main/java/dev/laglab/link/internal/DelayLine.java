package dev.laglab.link.internal;

import java.util.ArrayDeque;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Holds datagrams until they are due.
 *
 * <p>Those that keep their order pool their departure times, and the first in line takes the
 * earliest. Unlike making each wait for the one before it, that leaves the mean delay as drawn.
 */
final class DelayLine<D> {
  private final ArrayDeque<Parcel<D>> line = new ArrayDeque<>(1);
  private final TimeHeap departures = new TimeHeap();
  private final PriorityQueue<Parcel<D>> unordered = new PriorityQueue<>(1, DelayLine::compare);
  private long serial;

  private static int compare(Parcel<?> a, Parcel<?> b) {
    return a.dueNs != b.dueNs ? Long.compare(a.dueNs, b.dueNs) : Long.compare(a.serial, b.serial);
  }

  void add(Parcel<D> parcel, long startNs) {
    parcel.dueNs = startNs + parcel.travelNs;
    parcel.serial = serial++;
    if (parcel.ordered) {
      line.add(parcel);
      departures.add(parcel.dueNs);
    } else {
      unordered.add(parcel);
    }
  }

  long nextDueNs() {
    Parcel<D> loose = unordered.peek();
    return loose == null ? departures.earliest() : Math.min(loose.dueNs, departures.earliest());
  }

  /** Removes the next parcel that is due, with its departure time in {@code dueNs}. */
  @Nullable Parcel<D> poll(long nowNs) {
    long dueNs = nextDueNs();
    if (dueNs > nowNs || dueNs == Link.NEVER) {
      return null;
    }
    if (departures.earliest() != dueNs) {
      return unordered.remove();
    }
    Parcel<D> first = line.remove();
    first.dueNs = departures.removeEarliest();
    return first;
  }
}
