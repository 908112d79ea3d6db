package dev.laglab.link.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders a host's many links by when each is next due. Moving an entry allocates nothing, and
 * entries due at the same time come out in the order in which they were set.
 *
 * @param <E> the host's object for a link
 */
public final class Agenda<E extends Agenda.Entry> {
  private final List<E> heap = new ArrayList<>();
  private long serial;

  /** Something that can stand in one agenda. */
  public abstract static class Entry {
    int index = -1;
    long dueNs = Link.NEVER;
    long serial;

    protected Entry() {}

    boolean isBefore(Entry other) {
      return dueNs != other.dueNs ? dueNs < other.dueNs : serial < other.serial;
    }
  }

  /** Sets an entry's time; {@link Link#NEVER} takes it out. */
  public void set(E entry, long dueNs) {
    if (entry.dueNs == dueNs) {
      return;
    }
    entry.dueNs = dueNs;
    entry.serial = serial++;
    int hole = entry.index;
    if (dueNs == Link.NEVER) {
      entry.index = -1;
      E last = heap.remove(heap.size() - 1);
      if (hole < heap.size()) {
        settle(last, hole);
      }
    } else if (hole < 0) {
      heap.add(entry);
      settle(entry, heap.size() - 1);
    } else {
      settle(entry, hole);
    }
  }

  /** Returns the earliest time, or {@link Link#NEVER}. */
  public long nextDueNs() {
    return heap.isEmpty() ? Link.NEVER : heap.get(0).dueNs;
  }

  /** Returns the earliest entry if it is due. It stays until the host sets its next time. */
  public @Nullable E peekDue(long nowNs) {
    return heap.isEmpty() || heap.get(0).dueNs > nowNs ? null : heap.get(0);
  }

  private void settle(E entry, int from) {
    int hole = from;
    while (hole > 0 && entry.isBefore(heap.get((hole - 1) / 2))) {
      place(heap.get((hole - 1) / 2), hole);
      hole = (hole - 1) / 2;
    }
    for (int child = 2 * hole + 1; child < heap.size(); child = 2 * hole + 1) {
      if (child + 1 < heap.size() && heap.get(child + 1).isBefore(heap.get(child))) {
        child++;
      }
      if (!heap.get(child).isBefore(entry)) {
        break;
      }
      place(heap.get(child), hole);
      hole = child;
    }
    place(entry, hole);
  }

  private void place(E entry, int index) {
    heap.set(index, entry);
    entry.index = index;
  }
}
