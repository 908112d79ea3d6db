package dev.laglab.netcode.replication;

import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.internal.Lane;
import dev.laglab.netcode.wire.BitWriter;
import java.util.List;

/** Fills state packets from a client's dirty queue, with the values that objects have now. */
final class Packer {
  private final Stock stock;
  private final Lane<Peer> lane;

  Packer(Stock stock, Lane<Peer> lane) {
    this.stock = stock;
    this.lane = lane;
  }

  void send(ClientView view, long tick, long nowNs) {
    Outbox outbox = view.outbox;
    outbox.unacked.expire(nowNs);
    pulse(view);
    outbox.dirty.rank(view.gain);
    int budget = view.peer.sendBudget();
    // The player's own object goes even without a budget, but in one packet at most.
    boolean urgent = outbox.dirty.size() > 0 && isPulse(outbox.dirty.first());
    while (outbox.dirty.size() > 0 && (budget > 0 || urgent) && !outbox.unacked.isFull()) {
      BitWriter out = lane.begin();
      if (!fill(out, view, tick, budget)) {
        return;
      }
      // A packet that the transport refuses is resent like one that was lost.
      lane.send(view.peer);
      outbox.unacked.sent(tick, nowNs);
      budget = Math.min(budget - out.byteLength(), view.peer.sendBudget());
      urgent = false;
    }
  }

  private static void pulse(ClientView view) {
    List<ServerObject> controlled = view.interest.controlled;
    for (int i = 0; i < controlled.size(); i++) {
      Watch watch = view.outbox.watches.get(controlled.get(i).id);
      if (watch != null && !watch.leaving && !watch.object().isClientOwned()) {
        view.outbox.dirty.add(watch, Watch.PULSE);
      }
    }
  }

  /** Returns whether any record fitted. One record may pass the budget, so that none starves. */
  private boolean fill(BitWriter out, ClientView view, long tick, int budget) {
    Outbox outbox = view.outbox;
    int roomBits = 8 * view.peer.transport().maxUnreliablePayload() - WorldWire.KIND_BITS;
    int indexBits = stock.indexBits();
    out.writeVarUlong(outbox.unacked.nextNumber());
    out.writeVarUlong(tick);
    out.writeRanged(indexBits, 0, WorldWire.MAX_INDEX_BITS);
    int headerBits = out.bitLength();
    boolean more = true;
    while (more && outbox.dirty.size() > 0) {
      Watch watch = outbox.dirty.first();
      int before = out.bitLength();
      long mask = write(out, watch, watch.object().owner == view, tick, indexBits);
      if (out.bitLength() > roomBits) {
        out.rewind(before);
        break;
      }
      more = out.byteLength() < budget || isPulse(watch);
      watch.unacked |= mask;
      watch.everSent = true;
      outbox.unacked.add(watch, mask);
      outbox.dirty.removeFirst();
    }
    boolean any = out.bitLength() > headerBits;
    out.writeBits(WorldWire.END, WorldWire.KIND_BITS);
    return any;
  }

  /** Writes one record, and returns the mask of what it holds. */
  private long write(BitWriter out, Watch watch, boolean toOwner, long tick, int indexBits) {
    ServerObject object = watch.object();
    ObjectType type = object.type;
    long open = watch.dirty | watch.unacked;
    int kind = WorldWire.MODIFY;
    if ((open & Watch.PRESENCE) != 0) {
      kind = watch.leaving ? WorldWire.REMOVE : WorldWire.ADD;
    }
    out.writeBits(kind, WorldWire.KIND_BITS);
    stock.schema.writeType(out, object.typeNumber);
    long mask = open & type.all;
    switch (kind) {
      case WorldWire.ADD -> {
        mask = type.all;
        out.writeVarUlong(object.id);
        out.writeBits(object.index, indexBits);
      }
      case WorldWire.REMOVE -> {
        out.writeVarUlong(object.id);
        out.writeBoolean(watch.destroyed);
        WorldWire.writeMask(out, type, mask);
      }
      default -> {
        // An owner needs the whole state of one tick. Others need only know of a jump in time.
        mask &= toOwner ? type.all : watch.dirty | ObjectType.BUILT_IN;
        out.writeBits(object.index, indexBits);
        out.writeBoolean(watch.setOffTick == tick);
        WorldWire.writeMask(out, type, mask);
      }
    }
    type.write(out, mask, object.words);
    return mask | (open & Watch.PRESENCE);
  }

  private static boolean isPulse(Watch watch) {
    return (watch.dirty & Watch.PULSE) != 0;
  }
}
