package dev.laglab.netcode.udp;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** An endpoint's way out, with the one packet buffer that its connections share. */
final class Outlet {
  final DatagramPort port;
  final byte[] buffer;
  final CRC32C crc = new CRC32C();
  final SecureRandom random = new SecureRandom();

  /** The last error of the socket, which explains a timeout that follows. */
  @Nullable Exception lastError;

  Outlet(DatagramPort port, int datagramBytes) {
    this.port = port;
    this.buffer = new byte[datagramBytes];
  }

  /** Returns false if the socket did not take it. To the protocol that is one more loss. */
  boolean send(byte[] data, int length, InetSocketAddress to) {
    try {
      boolean taken = port.send(data, length, to);
      lastError = null;
      return taken;
    } catch (IOException | RuntimeException failure) {
      lastError = failure;
      return false;
    }
  }

  void send(byte[] data, InetSocketAddress to) {
    send(data, data.length, to);
  }

  String explain(String text) {
    return lastError == null ? text : text + "; the socket said: " + lastError;
  }
}
