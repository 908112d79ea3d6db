package dev.laglab.netcode.prediction;

import java.util.Locale;

/** A live view of one client's inputs at the server. */
public final class InputStats {
  long used;
  long repeated;
  long repeatedInARow;
  long late;
  long early;
  long packets;
  long depthNs;

  InputStats() {}

  /** Returns the number of ticks that had their own input. */
  public long used() {
    return used;
  }

  /** Returns the number of ticks, since the first input, that had to repeat an earlier one. */
  public long repeated() {
    return repeated;
  }

  /** Returns for how many ticks the input has been a repeat: 0 if this tick's is its own. */
  public long repeatedInARow() {
    return repeatedInARow;
  }

  /** Returns the number of inputs that first arrived after their tick. */
  public long late() {
    return late;
  }

  /** Returns the number of inputs that first arrived too early for the buffer to hold them. */
  public long early() {
    return early;
  }

  /** Returns the number of input packets received. */
  public long packets() {
    return packets;
  }

  /** Returns the buffer's depth: how long before its tick the newest input arrived. */
  public long depthNs() {
    return depthNs;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "used %d, repeated %d, late %d, early %d, depth %.1f ms",
        used,
        repeated,
        late,
        early,
        depthNs / 1e6);
  }
}
