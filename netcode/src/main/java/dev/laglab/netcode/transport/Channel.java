package dev.laglab.netcode.transport;

/** One of four lanes of a connection. What is sent on one never waits behind another. */
public enum Channel {
  /** What the player does. Unreliable unless a message type says otherwise. */
  INPUT,
  /** The state of the world. Sequenced unless a message type says otherwise. */
  SNAPSHOT,
  /** Things that happen, and large transfers. Reliable unless a message type says otherwise. */
  EVENTS,
  /** Small, urgent messages about the session. Reliable unless a message type says otherwise. */
  CONTROL
}
