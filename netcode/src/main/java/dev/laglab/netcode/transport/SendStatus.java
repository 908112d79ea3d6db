package dev.laglab.netcode.transport;

/** What became of a send. Only {@link #SENT} means that anything was queued. */
public enum SendStatus {
  /** Taken. A reliable payload arrives unless the connection ends first. */
  SENT,
  /** The channel's queue is full. Try again after a later update. */
  BACK_PRESSURED,
  /** Over the size limit for its kind of delivery. The connection is unharmed. */
  TOO_LARGE,
  /** There is no open connection. */
  CLOSED
}
