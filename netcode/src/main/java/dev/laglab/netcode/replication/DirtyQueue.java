package dev.laglab.netcode.replication;

import java.util.ArrayList;
import java.util.Collections;
import java.util.function.ToDoubleFunction;

/** The objects that wait to be sent to one client. Each gains priority for as long as it waits. */
final class DirtyQueue {
  private static final double MIN_PRIORITY = 0.001;
  private static final double MAX_PRIORITY = 1000;

  private final ArrayList<Watch> heap = new ArrayList<>();

  static float checkedPriority(double share) {
    if (!(share >= MIN_PRIORITY && share <= MAX_PRIORITY)) {
      throw new IllegalArgumentException("A priority must be 0.001 to 1,000, not " + share);
    }
    return (float) share;
  }

  static double clampedPriority(double share) {
    return share >= MIN_PRIORITY ? Math.min(MAX_PRIORITY, share) : MIN_PRIORITY;
  }

  int size() {
    return heap.size();
  }

  void reserve(int watches) {
    heap.ensureCapacity(watches);
  }

  void add(Watch watch, long mask) {
    watch.dirty |= mask;
    if (!watch.queued && mask != 0) {
      watch.queued = true;
      heap.add(watch);
    }
  }

  /** Raises each priority for one more snapshot, and orders the queue for {@link #first}. */
  void rank(ToDoubleFunction<ServerObject> gain) {
    for (int i = heap.size() - 1; i >= 0; i--) {
      Watch watch = heap.get(i);
      if (watch.dirty == 0) {
        removeAt(i);
      } else {
        watch.priority += gain.applyAsDouble(watch.object());
      }
    }
    for (int i = heap.size() / 2 - 1; i >= 0; i--) {
      sink(i);
    }
  }

  Watch first() {
    return heap.get(0);
  }

  void removeFirst() {
    removeAt(0);
    sink(0);
  }

  private void removeAt(int place) {
    Watch watch = heap.get(place);
    watch.queued = false;
    watch.dirty = 0;
    watch.priority = 0;
    Collections.swap(heap, place, heap.size() - 1);
    heap.remove(heap.size() - 1);
  }

  private void sink(int from) {
    for (int at = from; 2 * at + 1 < heap.size(); ) {
      int child = 2 * at + 1;
      if (child + 1 < heap.size() && precedes(heap.get(child + 1), heap.get(child))) {
        child++;
      }
      if (!precedes(heap.get(child), heap.get(at))) {
        return;
      }
      Collections.swap(heap, at, child);
      at = child;
    }
  }

  /** Among equals the older object goes first, since parents are mostly older than children. */
  private static boolean precedes(Watch a, Watch b) {
    if (((a.dirty ^ b.dirty) & Watch.PULSE) != 0) {
      return (a.dirty & Watch.PULSE) != 0;
    }
    return a.priority == b.priority ? a.object().id < b.object().id : a.priority > b.priority;
  }
}
