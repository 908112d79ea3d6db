package dev.laglab.netcode.replication;

import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.internal.Lane;
import dev.laglab.netcode.wire.BitWriter;
import java.util.List;

/** Fills state packets from a client's dirty queue, with the values that objects have now. */
final class Packer {
  /** When a player's own objects take the whole budget, one other still goes this often. */
  private static final long LONGEST_WAIT_NS = 250_000_000;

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
    if (startsWithPulse(outbox)) {
      // The player's own objects go even without a budget, but in one packet at most. On a full
      // link they have a datagram of their own, which is through sooner than a full one.
      boolean alone = outbox.crowded;
      budget = sendPacket(view, tick, nowNs, budget, alone ? 0 : budget);
      if (alone) {
        view.peer.flush();
        budget = Math.min(budget, view.peer.sendBudget());
        budget = nowNs - outbox.servedNs >= LONGEST_WAIT_NS ? Math.max(1, budget) : budget;
      } else {
        outbox.servedNs = nowNs;
      }
    }
    while (outbox.dirty.size() > 0 && budget > 0) {
      budget = sendPacket(view, tick, nowNs, budget, budget);
      outbox.servedNs = nowNs;
    }
    outbox.crowded = outbox.dirty.size() > 0;
  }

  /** Fills a packet up to some bytes, and returns the budget left, or 0 if none could be made. */
  private int sendPacket(ClientView view, long tick, long nowNs, int budget, int bytes) {
    BitWriter out = lane.begin();
    if (view.outbox.unacked.isFull() || !fill(out, view, tick, bytes)) {
      return 0;
    }
    // A packet that the transport refuses is resent like one that was lost.
    lane.send(view.peer);
    view.outbox.unacked.sent(tick, nowNs);
    return Math.min(budget - out.byteLength(), view.peer.sendBudget());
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
      watch.unacked |= mask;
      watch.everSent = true;
      outbox.unacked.add(watch, mask);
      outbox.dirty.removeFirst();
      more = out.byteLength() < budget || startsWithPulse(outbox);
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

  private static boolean startsWithPulse(Outbox outbox) {
    return outbox.dirty.size() > 0 && (outbox.dirty.first().dirty & Watch.PULSE) != 0;
  }
}
