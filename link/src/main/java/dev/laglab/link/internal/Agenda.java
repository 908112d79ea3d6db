package dev.laglab.link.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders a host's many links by when each is next due. Moving an entry allocates nothing, and
 * entries due at the same time come out in the order in which they were set.
 *
 * <p>It is a heap in primitive arrays, so that sifting never touches the entries themselves.
 *
 * @param <E> the host's object for a link
 */
public final class Agenda<E extends Agenda.Entry> {
  private static final int ABSENT = -1;
  private static final int CHILDREN = 4;

  private final List<@Nullable E> entryOfTicket = new ArrayList<>();
  private int[] placeOfTicket = new int[16];

  // By place in the heap. The tickets from size on are free.
  private long[] times = new long[16];
  private long[] serials = new long[16];
  private int[] tickets = new int[16];
  private int size;
  private long serial;

  /** Something that can stand in one agenda. */
  public abstract static class Entry {
    int ticket = ABSENT;
    long dueNs = Link.NEVER;

    protected Entry() {}
  }

  /** Sets an entry's time; {@link Link#NEVER} takes it out. */
  public void set(E entry, long dueNs) {
    if (entry.dueNs == dueNs) {
      return;
    }
    entry.dueNs = dueNs;
    if (dueNs == Link.NEVER) {
      remove(entry);
      return;
    }
    if (entry.ticket == ABSENT) {
      append(entry);
    }
    settle(entry.ticket, dueNs, serial++, placeOfTicket[entry.ticket]);
  }

  /** Returns the earliest time, or {@link Link#NEVER}. */
  public long nextDueNs() {
    return size == 0 ? Link.NEVER : times[0];
  }

  /** Returns the earliest entry if it is due. It stays until the host sets its next time. */
  public @Nullable E peekDue(long nowNs) {
    return size == 0 || times[0] > nowNs ? null : entryOfTicket.get(tickets[0]);
  }

  private void append(E entry) {
    if (size == times.length) {
      times = Arrays.copyOf(times, size * 2);
      serials = Arrays.copyOf(serials, size * 2);
      tickets = Arrays.copyOf(tickets, size * 2);
      placeOfTicket = Arrays.copyOf(placeOfTicket, size * 2);
    }
    if (size == entryOfTicket.size()) {
      tickets[size] = size;
      entryOfTicket.add(null);
    }
    entry.ticket = tickets[size];
    entryOfTicket.set(entry.ticket, entry);
    placeOfTicket[entry.ticket] = size++;
  }

  private void remove(E entry) {
    int hole = placeOfTicket[entry.ticket];
    size--;
    if (hole < size) {
      settle(tickets[size], times[size], serials[size], hole);
    }
    tickets[size] = entry.ticket;
    entryOfTicket.set(entry.ticket, null);
    entry.ticket = ABSENT;
  }

  private void settle(int ticket, long time, long order, int from) {
    int hole = from;
    while (hole > 0 && !isBefore((hole - 1) / CHILDREN, time, order)) {
      hole = move((hole - 1) / CHILDREN, hole);
    }
    while (hole * CHILDREN + 1 < size) {
      int earliest = hole * CHILDREN + 1;
      for (int child = Math.min(size, earliest + CHILDREN) - 1;
          child > hole * CHILDREN + 1;
          child--) {
        if (isBefore(child, times[earliest], serials[earliest])) {
          earliest = child;
        }
      }
      if (!isBefore(earliest, time, order)) {
        break;
      }
      hole = move(earliest, hole);
    }
    place(ticket, time, order, hole);
  }

  private boolean isBefore(int place, long time, long order) {
    return times[place] < time || (times[place] == time && serials[place] < order);
  }

  private int move(int from, int to) {
    place(tickets[from], times[from], serials[from], to);
    return from;
  }

  private void place(int ticket, long time, long order, int place) {
    tickets[place] = ticket;
    times[place] = time;
    serials[place] = order;
    placeOfTicket[ticket] = place;
  }
}
