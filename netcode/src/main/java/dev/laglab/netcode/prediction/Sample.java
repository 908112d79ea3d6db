package dev.laglab.netcode.prediction;

/** How the state at a point in time was found. */
public enum Sample {
  /** There is a snapshot of that very time. */
  EXACT,
  /** It lies between two snapshots. */
  INTERPOLATED,
  /** It continues the last two snapshots, within the bound. */
  EXTRAPOLATED,
  /** It stands still: beyond the bound, before the oldest that is kept, or up to a teleport. */
  HELD,
  /** The time is before the first snapshot: the object is not there yet. Nothing was written. */
  NONE
}
