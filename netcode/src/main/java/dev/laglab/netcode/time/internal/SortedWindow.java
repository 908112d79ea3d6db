package dev.laglab.netcode.time.internal;

import java.util.Arrays;

/** The latest values of a series, kept in order of size. It allocates nothing after it is made. */
public final class SortedWindow {
  private final long[] byAge;
  private final long[] bySize;
  private int size;
  private int next;

  /** Keeps this many values. */
  public SortedWindow(int capacity) {
    byAge = new long[capacity];
    bySize = new long[capacity];
  }

  /** Adds a value, in place of the oldest if the window is full. */
  public void add(long value) {
    if (size == byAge.length) {
      int oldest = Arrays.binarySearch(bySize, 0, size, byAge[next]);
      System.arraycopy(bySize, oldest + 1, bySize, oldest, --size - oldest);
    }
    int at = size++;
    for (; at > 0 && bySize[at - 1] > value; at--) {
      bySize[at] = bySize[at - 1];
    }
    bySize[at] = value;
    byAge[next] = value;
    next = (next + 1) % byAge.length;
  }

  /** Returns the value that a share of the others lie below, or 0 if there is none. */
  public long quantile(double share) {
    return size == 0 ? 0 : bySize[(int) Math.round(share * (size - 1))];
  }

  /** Returns the middle value, or the middle between two; 0 if there is none. */
  public long median() {
    if (size == 0) {
      return 0;
    }
    long lower = bySize[(size - 1) / 2];
    return lower + (bySize[size / 2] - lower) / 2;
  }

  /** Returns the number of values. */
  public int size() {
    return size;
  }

  /** Forgets every value. */
  public void clear() {
    size = 0;
    next = 0;
  }
}
