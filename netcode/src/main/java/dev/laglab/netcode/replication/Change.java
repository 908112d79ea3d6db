package dev.laglab.netcode.replication;

import org.jspecify.annotations.Nullable;

/** One record of a state packet, waiting for its tick. Pooled. */
final class Change {
  int[] words = new int[0];
  int kind;
  long tick;
  long mask;
  boolean destroyed;
  boolean applied;

  /** The view ticks between which smooth fields move to these values. */
  double setOffAt;

  double arriveAt;
  @Nullable Change next;

  boolean has(long fields) {
    return (mask & fields) != 0;
  }
}
