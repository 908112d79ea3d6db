package dev.laglab.netcode.replication;

import dev.laglab.netcode.session.Peer;

/** Judges what a client reports of an object that it owns. It must not change the world. */
@FunctionalInterface
public interface Validator {
  /**
   * Returns whether the object may take the reported values. If not, it keeps its own, and the
   * client is put back to them. Reports can be lost, so one may cover several ticks.
   */
  boolean accepts(Peer owner, ServerObject object, Values reported);
}
