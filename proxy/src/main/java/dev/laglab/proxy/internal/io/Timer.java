package dev.laglab.proxy.internal.io;

import dev.laglab.link.internal.Agenda;

/** Work that the loop does at a set time. */
public abstract class Timer extends Agenda.Entry {
  protected Timer() {}

  /** Does what is due, and returns a later time to be called again or {@code Link.NEVER}. */
  protected abstract long fire(long nowNs);
}
