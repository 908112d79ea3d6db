package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.settings.Conditions;
import dev.laglab.link.internal.settings.Timeline;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of a link that takes time: the bottleneck and the delay, under changing settings. */
final class Passage<D> {
  private final Route route;
  private final Supplier<Plan> plans;
  private final Direction direction;
  private final DelayLine<D> delayLine = new DelayLine<>();
  private final Bottleneck<D> bottleneck = new Bottleneck<>(delayLine);

  private Plan plan;
  private Conditions asked = Conditions.CLEAN;
  private Conditions active = Conditions.CLEAN;
  private boolean cut;
  private long changeNs = Long.MIN_VALUE;
  private long clockNs = Long.MIN_VALUE;
  private int held;

  Passage(Route route, Supplier<Plan> plans, Direction direction) {
    this.route = route;
    this.plans = plans;
    this.direction = direction;
    this.plan = plans.get();
  }

  /**
   * Brings the settings and the bottleneck up to this time. Each change acts on the queue at its
   * own time, so the outcome does not depend on when the host happens to ask.
   */
  void advance(long nowNs) {
    if (route.epochNs() == Link.NEVER) {
      return;
    }
    long untilNs = Math.max(nowNs, clockNs);
    Plan latest = plans.get();
    if (latest != plan) {
      switchTo(latest, latest.sinceNs() > clockNs ? Math.min(latest.sinceNs(), untilNs) : untilNs);
    }
    follow(untilNs);
    clockNs = untilNs;
  }

  private void switchTo(Plan latest, long atNs) {
    follow(atNs);
    long formerDelayNs = active.delayNs;
    plan = latest;
    changeNs = atNs;
    follow(atNs);
    if (held > 0 && active.delayNs < formerDelayNs) {
      delayLine.shortenedAt(atNs);
    }
  }

  private void follow(long nowNs) {
    while (changeNs <= nowNs) {
      long atNs = bottleneck.queuedBytes() == 0 ? nowNs : changeNs;
      bottleneck.advance(atNs);
      Timeline.Frame frame = plan.frameAt(atNs);
      asked = Plan.conditions(frame.settings(), direction);
      long activeFromNs = route.epochNs() + asked.startAfterNs;
      boolean waiting = asked.startAfterNs > 0 && atNs < activeFromNs;
      active = waiting ? Conditions.CLEAN : asked;
      cut = frame.cut() && !waiting;
      changeNs = Math.min(plan.nextChangeAfter(atNs), waiting ? activeFromNs : Link.NEVER);
      bottleneck.change(active, route.epochNs(), atNs);
    }
    bottleneck.advance(nowNs);
  }

  Plan plan() {
    return plan;
  }

  /** Returns the conditions as set, even while {@code start-after} keeps them from acting. */
  Conditions asked() {
    return asked;
  }

  Conditions active() {
    return active;
  }

  boolean isDown(long nowNs) {
    return cut || active.outages.leftAt(nowNs - route.epochNs()) > 0;
  }

  /** While the link is down, returns the next time at which it may be up. */
  long maybeUpNs(long nowNs) {
    return cut
        ? changeNs
        : Math.min(changeNs, nowNs + active.outages.leftAt(nowNs - route.epochNs()));
  }

  boolean hasRoomFor(int size) {
    return bottleneck.hasRoomFor(size + Link.HEADER_BYTES);
  }

  void add(D datagram, int size, long travelNs, boolean ordered, long nowNs) {
    Parcel<D> parcel = route.parcels().take();
    parcel.datagram = datagram;
    parcel.size = size;
    parcel.offeredNs = nowNs;
    parcel.travelNs = travelNs;
    parcel.ordered = ordered;
    held++;
    bottleneck.add(parcel, nowNs);
  }

  /** Removes the next parcel that is due. The caller hands it to {@link #unwrap}. */
  @Nullable Parcel<D> poll(long nowNs) {
    return delayLine.poll(nowNs);
  }

  /** Removes any parcel, due or not. */
  @Nullable Parcel<D> pollAny() {
    bottleneck.flush(clockNs);
    return delayLine.poll(Link.NEVER);
  }

  D unwrap(Parcel<D> parcel) {
    D datagram = Objects.requireNonNull(parcel.datagram);
    held--;
    route.parcels().giveBack(parcel);
    return datagram;
  }

  long nextDueNs() {
    long queueNs =
        bottleneck.queuedBytes() == 0 ? Link.NEVER : Math.min(bottleneck.nextDoneNs(), changeNs);
    return Math.min(delayLine.nextDueNs(), queueNs);
  }

  int held() {
    return held;
  }

  long queuedBytes() {
    return bottleneck.queuedBytes();
  }
}
