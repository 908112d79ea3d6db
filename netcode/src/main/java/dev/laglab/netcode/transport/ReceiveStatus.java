package dev.laglab.netcode.transport;

/** What a listener made of a payload. */
public enum ReceiveStatus {
  /** The payload was the listener's own. */
  ACCEPTED,
  /** It does not start with the session's header byte. Nothing in the session has changed. */
  HEADER_CHECK_FAILED
}
