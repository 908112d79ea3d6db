package dev.laglab.netcode.session.internal;

import dev.laglab.netcode.wire.BitReader;

/** Takes the payloads of one {@link Lane}. */
@FunctionalInterface
public interface PayloadHandler<P> {
  /**
   * Reads one payload. A {@code WireFormatException} counts it as malformed; any exception is
   * reported and goes no further.
   */
  void received(P peer, BitReader in, long arrivalNs);
}
