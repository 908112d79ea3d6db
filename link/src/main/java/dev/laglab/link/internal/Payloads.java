package dev.laglab.link.internal;

import org.jspecify.annotations.Nullable;

/**
 * What a link needs from the host that owns the bytes.
 *
 * @param <D> the host's handle for a datagram
 */
public interface Payloads<D> {
  /** Returns an independent copy, or null if the host's memory cap does not allow one. */
  @Nullable D copy(D datagram);

  /** Flips bit {@code bit % 8} (0 is the lowest) of byte {@code bit / 8}. */
  void flipBit(D datagram, int bit);

  /** Takes back a datagram that will not be delivered. It has been counted already. */
  void dropped(D datagram, DropCause cause);
}
