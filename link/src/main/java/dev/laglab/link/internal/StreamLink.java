package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a byte stream, such as a TCP connection. It has the route's mean delay and its
 * rate, and stalls during an outage, but never drops, damages or reorders. The host bounds it, by
 * not reading from the sender while {@link #isFull}.
 *
 * @param <D> the host's handle for a chunk of bytes
 */
public final class StreamLink<D> {
  private final Route route;
  private final Passage<D> passage;
  private long stalledUntilNs = Long.MIN_VALUE;

  public StreamLink(Route route, Direction direction) {
    this.route = route;
    this.passage = new Passage<>(route, route::plan, direction);
  }

  /** Takes a chunk. */
  public void offer(D chunk, int size, long nowNs) {
    route.sawTraffic(nowNs);
    passage.advance(nowNs);
    passage.add(chunk, size, passage.active().delayNs, true, nowNs);
  }

  /** Returns the next chunk that is due, or null. */
  public @Nullable D poll(long nowNs) {
    passage.advance(nowNs);
    boolean stalled = passage.held() > 0 && passage.isDown(nowNs);
    stalledUntilNs = stalled ? passage.maybeUpNs(nowNs) : Long.MIN_VALUE;
    Parcel<D> parcel = stalled ? null : passage.poll(nowNs);
    return parcel == null ? null : passage.unwrap(parcel);
  }

  /** Returns when to poll next, or {@link Link#NEVER}. */
  public long nextDueNs() {
    return Math.max(stalledUntilNs, passage.nextDueNs());
  }

  /** Tells whether the bottleneck's queue is full. */
  public boolean isFull() {
    return !passage.hasRoomFor(0);
  }

  /** Hands back every chunk that is held. */
  public void clear(Consumer<D> release) {
    for (Parcel<D> parcel = passage.pollAny(); parcel != null; parcel = passage.pollAny()) {
      release.accept(passage.unwrap(parcel));
    }
  }
}
