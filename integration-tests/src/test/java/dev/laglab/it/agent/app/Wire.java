package dev.laglab.it.agent.app;

import java.net.InetSocketAddress;

/** One way to send and receive datagrams. */
public interface Wire extends AutoCloseable {
  /** Sends a datagram, and then spoils whatever buffer it used. */
  void send(byte[] payload) throws Exception;

  byte[] receive() throws Exception;

  /** Opens a wire to a server. */
  interface Opener {
    Wire open(InetSocketAddress server) throws Exception;
  }
}
