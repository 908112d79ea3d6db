package dev.laglab.netcode.session;

/** Takes the payloads on a shared connection that do not start with the library's header byte. */
@FunctionalInterface
public interface ForeignHandler {
  /** Takes one payload. The bytes are valid during the call only. */
  void received(Peer peer, byte[] data, int offset, int length);
}
