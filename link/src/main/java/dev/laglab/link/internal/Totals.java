package dev.laglab.link.internal;

/** One direction of a route, over all of its sessions. */
public final class Totals {
  private final Counters counters = new Counters(null);
  private final Lateness lateness = new Lateness();
  private long held;

  Totals() {}

  /** Counts a datagram that belongs to no session, such as one from a refused client. */
  public void refuse(int size, DropCause cause) {
    counters.countReceived(size);
    counters.countDropped(cause);
  }

  /** Returns how many datagrams the links hold. It is kept apart from the counts that it audits. */
  public long inFlight() {
    return held;
  }

  public Counts snapshot() {
    return counters.snapshot(held);
  }

  public Lateness lateness() {
    return lateness;
  }

  Counters counters() {
    return counters;
  }

  void addHeld(int datagrams) {
    held += datagrams;
  }
}
