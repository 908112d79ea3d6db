package dev.laglab.netcode.replication;

import java.util.ArrayList;
import java.util.Objects;

/**
 * The objects that one client sees or is being rid of, and the two queues that they pass through.
 */
final class Outbox {
  /** How many Removes a client may owe an ack for, beyond the most objects that it ever saw. */
  private static final int MAX_OWED = 65_536;

  final LongMap<Watch> watches = new LongMap<>();
  final DirtyQueue dirty = new DirtyQueue();
  final UnackedQueue unacked;
  int visible;

  /** How many objects of the first snapshot the client still lacks. */
  int awaited;

  /** The tick on which the last of those was sent. */
  long completeTick;

  /** Whether the last snapshot left objects waiting. */
  boolean crowded;

  /** When objects other than the player's own last had a turn. */
  long servedNs;

  private final ArrayList<Watch> spare = new ArrayList<>();
  private int mostVisible;

  Outbox(long tickNs, long roundTripNs) {
    unacked = new UnackedQueue(this, tickNs, roundTripNs);
  }

  boolean sees(ServerObject object) {
    Watch watch = watches.get(object.id);
    return watch != null && !watch.leaving;
  }

  boolean owesTooManyAcks() {
    return watches.size() - visible > MAX_OWED + mostVisible;
  }

  void enter(ServerObject object, long tick, boolean first) {
    Watch watch = watches.get(object.id);
    if (watch == null) {
      watch = take();
      watch.link(object);
      watches.put(object.id, watch);
    }
    watch.leaving = false;
    watch.awaited = first;
    awaited += first ? 1 : 0;
    mostVisible = Math.max(mostVisible, ++visible);
    restart(watch, tick, object.type.all);
  }

  void leave(ServerObject object, long tick) {
    Watch watch = Objects.requireNonNull(watches.get(object.id));
    visible--;
    stopAwaiting(watch);
    if (!watch.everSent) {
      release(watch);
      return;
    }
    watch.leaving = true;
    watch.destroyed = object.removed;
    // A hidden object's present values are no longer this client's to know.
    long lastValues = (watch.dirty | watch.unacked) & object.type.all & ~ObjectType.PARENT;
    restart(watch, tick, object.removed ? lastValues : 0);
  }

  /** The client has the present values of some fields. */
  void delivered(Watch watch, long mask, long tick) {
    if (watch.leaving) {
      release(watch);
      return;
    }
    watch.dirty &= ~mask;
    watch.unacked &= ~mask;
    if (watch.awaited) {
      completeTick = Math.max(completeTick, tick);
      stopAwaiting(watch);
    }
  }

  /** Lets go of every object, for a client that has left. */
  void close() {
    for (int slot = 0; slot < watches.slots(); slot++) {
      Watch watch = watches.at(slot);
      if (watch != null) {
        watch.unlink();
      }
    }
  }

  private void restart(Watch watch, long tick, long fields) {
    watch.sinceTick = tick;
    watch.dirty = 0;
    watch.unacked = 0;
    dirty.add(watch, Watch.PRESENCE | fields);
  }

  private void stopAwaiting(Watch watch) {
    awaited -= watch.awaited ? 1 : 0;
    watch.awaited = false;
  }

  /** Grows in steps, so that a view whose size wavers soon stops allocating. */
  private Watch take() {
    if (spare.isEmpty()) {
      int more = Math.max(16, watches.size());
      spare.ensureCapacity(watches.size() + more);
      dirty.reserve(watches.size() + more);
      for (int i = 0; i < more; i++) {
        spare.add(new Watch(this));
      }
    }
    return spare.remove(spare.size() - 1);
  }

  private void release(Watch watch) {
    watches.remove(watch.object().id);
    watch.unlink();
    spare.add(watch);
  }
}
