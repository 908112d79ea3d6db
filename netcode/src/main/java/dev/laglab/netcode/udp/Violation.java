package dev.laglab.netcode.udp;

/** An authentic packet that breaks the protocol. It ends its connection. */
final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1;

  Violation(String what) {
    super(what, null, false, false);
  }
}
