package dev.laglab.netcode.session;

import java.util.Arrays;

/** Lets tests of other packages move a peer's counters. */
public final class Sequences {
  private Sequences() {}

  public static void startBeforeTheWrap(Peer peer) {
    Arrays.fill(peer.sentSequence, Integer.MAX_VALUE - 1000);
    Arrays.fill(peer.receivedSequence, Integer.MAX_VALUE - 1000);
  }
}
