package dev.laglab.netcode.transport;

/** A peer that was never reached. */
enum UnconnectedPeer implements TransportPeer {
  INSTANCE;

  @Override
  public SendStatus sendReliable(Channel channel, byte[] data, int offset, int length) {
    return SendStatus.CLOSED;
  }

  @Override
  public SendStatus sendUnreliable(byte[] data, int offset, int length) {
    return SendStatus.CLOSED;
  }

  @Override
  public int maxUnreliablePayload() {
    return 0;
  }

  @Override
  public void flush() {}
}
