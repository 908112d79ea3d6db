package dev.laglab.proxy.internal.io;

/**
 * Spares a busy loop the wake-ups that serve one timer alone. In dense traffic a datagram is about
 * to wake it anyway, so a very short wait is stretched and the timer shares that turn.
 */
final class WakeUps {
  /** The most lateness that this adds: what Linux allows an ordinary thread's timers. */
  private static final long SHORTEST_WAIT_NS = 50_000;

  private static final long DENSE_GAP_NS = 100_000;
  private static final long LONGEST_GAP_NS = 1_000_000;

  private long lastTurnNs;
  private long meanGapNs = LONGEST_GAP_NS;

  WakeUps(long nowNs) {
    lastTurnNs = nowNs;
  }

  /** Called once a turn. Returns how long to wait for a timer that is due in {@code waitNs}. */
  long stretch(long waitNs, long nowNs) {
    meanGapNs += (Math.min(nowNs - lastTurnNs, LONGEST_GAP_NS) - meanGapNs) / 8;
    lastTurnNs = nowNs;
    return waitNs > 0 && meanGapNs < DENSE_GAP_NS ? Math.max(waitNs, SHORTEST_WAIT_NS) : waitNs;
  }
}
