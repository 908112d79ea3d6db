package dev.laglab.link.internal;

import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Holds datagrams until they are due.
 *
 * <p>Those that keep their order pool their departure times, and the first in line takes the
 * earliest. Unlike making each wait for the one before it, that leaves the mean delay as drawn.
 *
 * <p>With many sessions a host's time goes to cache misses, so the usual case, times that already
 * ascend, touches nothing but a chain of parcels. The two heaps are made when first needed.
 */
final class DelayLine<D> {
  private @Nullable Parcel<D> first;
  private @Nullable Parcel<D> last;
  private long lastDueNs;
  private long nextInLineNs = Link.NEVER;
  private @Nullable TimeHeap departures;
  private boolean pooled;
  private @Nullable PriorityQueue<Parcel<D>> unordered;
  private long nextUnorderedNs = Link.NEVER;
  private long serial;
  private long shortenedNs = Link.NEVER;

  private static int compare(Parcel<?> a, Parcel<?> b) {
    return a.dueNs != b.dueNs ? Long.compare(a.dueNs, b.dueNs) : Long.compare(a.serial, b.serial);
  }

  void add(Parcel<D> parcel, long startNs) {
    parcel.dueNs = startNs + parcel.travelNs;
    parcel.serial = serial++;
    if (!parcel.ordered) {
      unordered().add(parcel);
      nextUnorderedNs = Math.min(nextUnorderedNs, parcel.dueNs);
      return;
    }
    if (last == null) {
      first = parcel;
    } else {
      if (pooled || parcel.dueNs < lastDueNs) {
        pool(parcel);
      }
      last.next = parcel;
    }
    last = parcel;
    lastDueNs = parcel.dueNs;
    nextInLineNs = Math.min(nextInLineNs, parcel.dueNs);
  }

  /**
   * Takes note that the delay was shortened by hand. The first datagram after that to catch up with
   * the line pushes it ahead; pooling would leave the old delay to new datagrams until it ran out.
   */
  void shortenedAt(long nowNs) {
    shortenedNs = nowNs;
  }

  long nextDueNs() {
    return Math.min(nextInLineNs, nextUnorderedNs);
  }

  /** Removes the next parcel that is due, with its departure time in {@code dueNs}. */
  @Nullable Parcel<D> poll(long nowNs) {
    if (nextDueNs() > nowNs) {
      return null;
    }
    if (nextUnorderedNs < nextInLineNs) {
      Parcel<D> loose = unordered().remove();
      Parcel<D> next = unordered().peek();
      nextUnorderedNs = next == null ? Link.NEVER : next.dueNs;
      return loose;
    }
    Parcel<D> leaving = first;
    if (leaving != null) {
      leave(leaving);
    }
    return leaving;
  }

  private void pool(Parcel<D> parcel) {
    if (parcel.offeredNs >= shortenedNs) {
      shortenedNs = Link.NEVER;
      pooledDepartures().capAt(parcel.dueNs);
    }
    pooledDepartures().add(parcel.dueNs);
  }

  private void leave(Parcel<D> leaving) {
    if (pooled) {
      leaving.dueNs = pooledDepartures().removeEarliest();
    }
    first = leaving.next;
    leaving.next = null;
    if (first == null) {
      last = null;
      pooled = false;
      nextInLineNs = Link.NEVER;
    } else {
      nextInLineNs = pooled ? pooledDepartures().earliest() : first.dueNs;
    }
  }

  /** Returns the heap of the line's times. It stays in use until the line is empty. */
  private TimeHeap pooledDepartures() {
    if (departures == null) {
      departures = new TimeHeap();
    }
    for (Parcel<D> parcel = pooled ? null : first; parcel != null; parcel = parcel.next) {
      departures.add(parcel.dueNs);
    }
    pooled = true;
    return departures;
  }

  private Queue<Parcel<D>> unordered() {
    if (unordered == null) {
      unordered = new PriorityQueue<>(DelayLine::compare);
    }
    return unordered;
  }
}
