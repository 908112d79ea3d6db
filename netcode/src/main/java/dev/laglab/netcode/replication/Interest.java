package dev.laglab.netcode.replication;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which objects one client sees, and looks again only at what may have changed. */
final class Interest {
  /** The objects that the client predicts or owns. */
  final List<ServerObject> controlled = new ArrayList<>();

  @Nullable Predicate<ServerObject> filter;
  @Nullable ServerObject followed;
  long wantedCentre = Grid.NOWHERE;
  int wantedReach;

  /** Whether every object must be looked at again. */
  boolean stale = true;

  private final Stock stock;
  private final Outbox outbox;
  private final int playerId;
  private final List<ServerObject> toReview;
  private long centre = Grid.NOWHERE;
  private int reach;
  private boolean first = true;

  /** The list is working space, which all clients share. */
  Interest(Stock stock, Outbox outbox, int playerId, List<ServerObject> toReview) {
    this.stock = stock;
    this.outbox = outbox;
    this.playerId = playerId;
    this.toReview = toReview;
  }

  /**
   * Brings the outbox up to date.
   *
   * @param displaced the changed objects that have another cell, parent, owner or existence
   */
  void update(long tick, List<ServerObject> displaced) {
    aim();
    List<ServerObject> candidates = filter == null ? displaced : stock.changed;
    for (int i = 0; i < candidates.size(); i++) {
      ServerObject object = candidates.get(i);
      // One that went from afar to afar, as most do, needs no look-up.
      if (object.firstWatch != null || isNear(object, 0) || object.ownerId() == playerId) {
        toReview.add(object);
      }
    }
    if (stale) {
      stale = false;
      toReview.addAll(stock.tree.objects);
    }
    for (int i = 0; i < toReview.size(); i++) {
      review(toReview.get(i), tick);
    }
    toReview.clear();
    if (first) {
      first = false;
      outbox.completeTick = tick;
    }
  }

  private void aim() {
    if (followed != null && !followed.removed) {
      ServerObject top = followed;
      while (top.parent != null) {
        top = top.parent;
      }
      wantedCentre = top.cell;
    }
    if (stock.grid == null || (wantedCentre == centre && wantedReach == reach)) {
      return;
    }
    if (wantedCentre != Grid.NOWHERE) {
      stock.grid.collect(wantedCentre, wantedReach, centre, reach, toReview);
    }
    centre = wantedCentre;
    reach = wantedReach;
    for (int slot = 0; slot < outbox.watches.slots(); slot++) {
      Watch watch = outbox.watches.at(slot);
      if (watch != null && !isNear(watch.object(), 1)) {
        toReview.add(watch.object());
      }
    }
  }

  private void review(ServerObject object, long tick) {
    boolean seen = outbox.sees(object);
    if (seen == isWanted(object, seen)) {
      return;
    }
    if (seen) {
      outbox.leave(object, tick);
    } else {
      outbox.enter(object, tick, first);
    }
    List<ServerObject> children = object.children();
    for (int i = 0; i < children.size(); i++) {
      toReview.add(children.get(i));
    }
  }

  private boolean isWanted(ServerObject object, boolean seen) {
    if (object.removed || (object.parent != null && !outbox.sees(object.parent))) {
      return false;
    }
    // What is seen stays for one more cell, so that nothing flickers at the edge.
    return object.ownerId() == playerId || (isNear(object, seen ? 1 : 0) && passes(object));
  }

  private boolean isNear(ServerObject object, int margin) {
    return object.cell == Grid.NOWHERE
        || (centre != Grid.NOWHERE && Grid.distance(object.cell, centre) <= reach + margin);
  }

  private boolean passes(ServerObject object) {
    try {
      return filter == null || filter.test(object);
    } catch (RuntimeException | Error thrown) {
      stock.layers.report("The filter, on " + object + ",", thrown);
      return false;
    }
  }
}
