package dev.laglab.netcode.transport;

/** The three things that a transport tells the layer above, always on the game's thread. */
public interface TransportListener {
  /** A connection is open. The same object stands for it until it is closed. */
  void connected(TransportPeer peer);

  /**
   * A payload has arrived. The bytes are valid during the call only.
   *
   * @param arrivalNs when it arrived, on the clock of {@link Transport#nowNs}
   */
  ReceiveStatus received(TransportPeer peer, byte[] data, int offset, int length, long arrivalNs);

  /** A connection has ended; with {@link TransportPeer#unconnected}, an attempt has failed. */
  void closed(TransportPeer peer, CloseReason reason);
}
