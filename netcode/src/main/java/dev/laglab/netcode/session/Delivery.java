package dev.laglab.netcode.session;

/** What is promised about a message's arrival. */
public enum Delivery {
  /** It may be lost or overtaken. It must fit one packet, and never waits. */
  UNRELIABLE,
  /** As {@link #UNRELIABLE}, but it is dropped if a later one of its type has arrived. */
  SEQUENCED,
  /** It arrives exactly once, in order with the other reliable messages of its channel. */
  RELIABLE
}
