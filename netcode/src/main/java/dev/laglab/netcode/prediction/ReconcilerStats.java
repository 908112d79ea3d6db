package dev.laglab.netcode.prediction;

import java.util.Locale;

/** A live view of what a {@link Reconciler} has done. */
public final class ReconcilerStats {
  long rollbacks;
  long replayed;
  long misses;
  long ignored;
  long teleports;
  double lastError;
  double lastCorrection;

  ReconcilerStats() {}

  /** Returns the number of snapshots that differed from the prediction. */
  public long rollbacks() {
    return rollbacks;
  }

  /** Returns the number of inputs applied again. */
  public long replayed() {
    return replayed;
  }

  /** Returns the number of snapshots that were older than the history. */
  public long misses() {
    return misses;
  }

  /** Returns the number of stale and duplicate snapshots. */
  public long ignored() {
    return ignored;
  }

  /** Returns the number of corrections that were too large to ease. */
  public long teleports() {
    return teleports;
  }

  /** Returns the distance between the last accepted snapshot and the prediction for its tick. */
  public double lastError() {
    return lastError;
  }

  /** Returns how far the last accepted snapshot moved the present prediction. */
  public double lastCorrection() {
    return lastCorrection;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "rollbacks %d, replayed %d, misses %d, ignored %d, teleports %d, last error %.4g",
        rollbacks,
        replayed,
        misses,
        ignored,
        teleports,
        lastError);
  }
}
