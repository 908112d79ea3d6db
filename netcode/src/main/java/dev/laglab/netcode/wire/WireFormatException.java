package dev.laglab.netcode.wire;

/** Bytes that do not hold what the reader asked for. It has no stack trace: peers can cause it. */
public final class WireFormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes a message that says what was wrong with the bytes. */
  public WireFormatException(String message) {
    super(message, null, false, false);
  }
}
