package dev.laglab.netcode.transport;

/** A transport that leads to one server: what a client runs on. */
public interface ClientTransport extends Transport {
  /**
   * Starts an attempt to connect, which ends in {@link TransportListener#connected} or {@link
   * TransportListener#closed}. An earlier connection or attempt is dropped.
   */
  void connect();
}
