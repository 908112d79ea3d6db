package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.settings.Conditions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a session: offer a datagram at a time, take what is due at a time, and ask when
 * the next is due. Times are nanoseconds on any monotonic clock of the host's.
 *
 * @param <D> the host's handle for a datagram
 */
public final class Link<D> {
  /** The time of something that is not going to happen. */
  public static final long NEVER = Long.MAX_VALUE;

  /** The IPv4 and UDP headers, which count against {@code mtu} and {@code rate}. */
  public static final int HEADER_BYTES = 28;

  /** The most datagrams that one link holds, whatever its host's cap on memory. */
  public static final int MOST_IN_FLIGHT = 4_000_000;

  private final Passage<D> passage;
  private final Route route;
  private final long ordinal;
  private final Direction direction;
  private final Payloads<D> payloads;
  private final Counters counters;
  private final Totals totals;
  private final LossChain lossChain = new LossChain();
  private Plan dicePlan;
  private Dice dice;
  private long offered;
  private long lastDueNs;
  private long lastOfferedNs;

  Link(Passage<D> passage, Route route, long ordinal, Direction direction, Payloads<D> payloads) {
    this.passage = passage;
    this.route = route;
    this.ordinal = ordinal;
    this.direction = direction;
    this.payloads = payloads;
    this.totals = route.totals(direction);
    this.counters = new Counters(totals.counters());
    this.dicePlan = passage.plan();
    this.dice = new Dice(dicePlan.seed(), route.name(), ordinal, direction);
  }

  /** Takes a datagram. It comes back through {@link #poll} or {@link Payloads#dropped}. */
  public void offer(D datagram, int size, long nowNs) {
    DropCause cause = judge(size, nowNs);
    if (cause != null) {
      drop(datagram, cause);
      return;
    }
    boolean twice = dice.hits(passage.active().duplicate, Dice.DUPLICATE, offered);
    D copy = twice ? payloads.copy(datagram) : null;
    admit(datagram, size, 0, nowNs);
    if (twice) {
      counters.countDuplicated();
      if (copy == null) {
        counters.countDropped(DropCause.MEMORY_CAP);
      } else {
        admit(copy, size, Dice.FOR_COPY, nowNs);
      }
    }
  }

  /**
   * Counts a datagram that the host cannot hold. It still takes its number, so the seed gives later
   * ones the same fate. Returns the cause counted: the link's own if it would have dropped it
   * anyway.
   */
  public DropCause refuse(int size, DropCause cause, long nowNs) {
    DropCause counted = Objects.requireNonNullElse(judge(size, nowNs), cause);
    counters.countDropped(counted);
    return counted;
  }

  /** Returns the next datagram that is due, counted as delivered, or null if there is none. */
  public @Nullable D poll(long nowNs) {
    passage.advance(nowNs);
    Parcel<D> parcel = passage.poll(nowNs);
    if (parcel == null) {
      return null;
    }
    lastDueNs = parcel.dueNs;
    lastOfferedNs = parcel.offeredNs;
    counters.countDelivered(parcel.size, parcel.dueNs - parcel.offeredNs);
    totals.lateness().record(nowNs - parcel.dueNs);
    totals.addHeld(-1);
    return passage.unwrap(parcel);
  }

  /** Returns when the datagram that {@link #poll} last returned was due. */
  public long lastDueNs() {
    return lastDueNs;
  }

  /** Returns when the datagram that {@link #poll} last returned was offered. */
  public long lastOfferedNs() {
    return lastOfferedNs;
  }

  /**
   * Returns when to poll next, or {@link #NEVER} if the link is empty. Behind a bottleneck that
   * poll may return nothing yet, but it always moves this time on.
   */
  public long nextDueNs() {
    return passage.nextDueNs();
  }

  /** Counts a datagram that {@link #poll} returned as dropped after all. */
  public void sendFailed(int size, DropCause cause) {
    counters.countUndelivered(size, cause);
  }

  /** Drops everything in flight as {@link DropCause#CLOSED}. */
  public void clear() {
    for (Parcel<D> parcel = passage.pollAny(); parcel != null; parcel = passage.pollAny()) {
      totals.addHeld(-1);
      drop(passage.unwrap(parcel), DropCause.CLOSED);
    }
  }

  public int inFlight() {
    return passage.held();
  }

  /** Returns the bytes, headers included, that wait at the bottleneck. */
  public long queuedBytes() {
    return passage.queuedBytes();
  }

  public Counters counters() {
    return counters;
  }

  void catchUp(long nowNs) {
    passage.advance(nowNs);
  }

  /** Numbers a datagram and runs the stages that drop: mtu, outage, drop and loss. */
  private @Nullable DropCause judge(int size, long nowNs) {
    route.sawTraffic(nowNs);
    passage.advance(nowNs);
    if (dicePlan != passage.plan()) {
      dicePlan = passage.plan();
      dice = new Dice(dicePlan.seed(), route.name(), ordinal, direction);
    }
    counters.countReceived(size);
    boolean lost = lossChain.loses(passage.asked().loss, dice, ++offered);
    Conditions active = passage.active();
    if (active.mtu != 0 && size + HEADER_BYTES > active.mtu) {
      return DropCause.MTU;
    }
    if (passage.isDown(nowNs)) {
      return DropCause.OUTAGE;
    }
    if (active.drop.contains(offered)) {
      return DropCause.DROP;
    }
    return lost && active == passage.asked() ? DropCause.LOSS : null;
  }

  /** Runs the stages after duplication: corrupt, bottleneck, delay and reorder. */
  private void admit(D datagram, int size, int stages, long nowNs) {
    Conditions active = passage.active();
    if (size > 0 && dice.hits(active.corrupt, stages + Dice.CORRUPT, offered)) {
      payloads.flipBit(datagram, (int) (dice.draw(stages + Dice.CORRUPT_BIT, offered) * size * 8));
      counters.countCorrupted();
    }
    if (!passage.hasRoomFor(size) || passage.held() >= MOST_IN_FLIGHT) {
      drop(datagram, passage.hasRoomFor(size) ? DropCause.MEMORY_CAP : DropCause.QUEUE);
      return;
    }
    long travelNs =
        active.jitterNs == 0
            ? active.delayNs
            : active.spread.delayNs(
                dice.draw(stages + Dice.DELAY, offered),
                dice.draw(stages + Dice.DELAY_ANGLE, offered));
    boolean heldBack = dice.hits(active.reorder, stages + Dice.REORDER, offered);
    if (heldBack) {
      counters.countReordered();
      travelNs += active.reorderDelayNs;
    }
    totals.addHeld(1);
    passage.add(datagram, size, travelNs, active.keepOrder && !heldBack, nowNs);
  }

  private void drop(D datagram, DropCause cause) {
    counters.countDropped(cause);
    payloads.dropped(datagram, cause);
  }
}
