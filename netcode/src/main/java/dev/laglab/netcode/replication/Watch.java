package dev.laglab.netcode.replication;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one client still has to learn of one object. Pooled. */
final class Watch {
  /** In a mask: the object's Add, or its Remove. */
  static final long PRESENCE = 1L << 62;

  /** In a mask: send a record even without fields, as the owner of a predicted object needs. */
  static final long PULSE = 1L << 61;

  final Outbox outbox;
  @Nullable ServerObject object;

  /** The object's other watches. */
  @Nullable Watch next;

  @Nullable Watch previous;

  long dirty;
  long unacked;

  /** The tick of the last entry or exit. The fate of earlier packets says nothing any more. */
  long sinceTick;

  /** The tick on which the object set off after standing still. */
  long setOffTick;

  long lastReport;
  double priority;
  boolean queued;
  boolean everSent;
  boolean leaving;
  boolean destroyed;

  /** Whether the client's world is incomplete without this object. */
  boolean awaited;

  Watch(Outbox outbox) {
    this.outbox = outbox;
  }

  ServerObject object() {
    return Objects.requireNonNull(object);
  }

  void link(ServerObject watched) {
    object = watched;
    next = watched.firstWatch;
    if (next != null) {
      next.previous = this;
    }
    watched.firstWatch = this;
    setOffTick = -1;
    lastReport = -1;
    priority = 0;
    everSent = false;
  }

  void unlink() {
    if (next != null) {
      next.previous = previous;
    }
    if (previous != null) {
      previous.next = next;
    } else {
      object().firstWatch = next;
    }
    object = null;
    next = null;
    previous = null;
    dirty = 0;
    sinceTick = Long.MAX_VALUE;
  }

  /** Returns those of the fields sent on a tick that have not changed since. */
  long stillCurrent(long mask, long tick) {
    long[] changedTick = object().changedTick;
    long current = mask;
    for (long left = mask & ~PRESENCE; left != 0; left &= left - 1) {
      if (changedTick[Long.numberOfTrailingZeros(left)] > tick) {
        current &= ~Long.lowestOneBit(left);
      }
    }
    return current;
  }
}
