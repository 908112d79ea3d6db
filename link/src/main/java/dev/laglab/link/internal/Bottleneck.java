package dev.laglab.link.internal;

import dev.laglab.link.internal.settings.Conditions;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A queue that lets datagrams into the delay line one by one, as capacity allows. */
final class Bottleneck<D> {
  private final ArrayDeque<Parcel<D>> queue = new ArrayDeque<>(1);
  private final DelayLine<D> exit;
  private Conditions conditions = Conditions.CLEAN;
  private @Nullable Capacity capacity;
  private long queuedBytes;
  private int headBytes;
  private long headStartNs;
  private long headDoneNs = Link.NEVER;

  Bottleneck(DelayLine<D> exit) {
    this.exit = exit;
  }

  /** Changes the capacity. What is queued stays, and drains at the new rate. */
  void change(Conditions next, long epochNs, long nowNs) {
    boolean same = next.rate == conditions.rate && next.trace == conditions.trace;
    conditions = next;
    if (same) {
      return;
    }
    if (next.trace.isSet()) {
      capacity = new TracedRate(next.trace, epochNs);
    } else {
      capacity = next.rate == 0 ? null : new FixedRate(next.rate);
    }
    if (!queue.isEmpty()) {
      double shareLeft = (double) (headDoneNs - nowNs) / Math.max(1, headDoneNs - headStartNs);
      serve((int) Math.ceil(headBytes * Math.max(0, Math.min(1, shareLeft))), nowNs);
      advance(nowNs);
    }
  }

  boolean hasRoomFor(int wireBytes) {
    return queuedBytes == 0 || queuedBytes + wireBytes <= conditions.queueBytes;
  }

  void add(Parcel<D> parcel, long nowNs) {
    if (capacity == null) {
      exit.add(parcel, nowNs);
      return;
    }
    queue.add(parcel);
    queuedBytes += parcel.wireBytes();
    if (queue.size() == 1) {
      serve(parcel.wireBytes(), nowNs);
    }
  }

  /** Passes on everything that is through by this time. */
  void advance(long nowNs) {
    while (headDoneNs <= nowNs && !queue.isEmpty()) {
      long doneNs = headDoneNs;
      Parcel<D> done = queue.remove();
      queuedBytes -= done.wireBytes();
      exit.add(done, doneNs);
      Parcel<D> next = queue.peek();
      headDoneNs = Link.NEVER;
      if (next != null) {
        serve(next.wireBytes(), doneNs);
      }
    }
  }

  /** Empties the queue into the delay line without waiting. */
  void flush(long nowNs) {
    while (!queue.isEmpty()) {
      exit.add(queue.remove(), nowNs);
    }
    queuedBytes = 0;
    headDoneNs = Link.NEVER;
  }

  long nextDoneNs() {
    return headDoneNs;
  }

  long queuedBytes() {
    return queuedBytes;
  }

  private void serve(int bytes, long startNs) {
    headBytes = bytes;
    headStartNs = startNs;
    headDoneNs = capacity == null ? startNs : capacity.pass(startNs, bytes);
  }
}
