package dev.laglab.netcode.udp;

import java.net.InetSocketAddress;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/**
 * Where a connection's packets go. It follows the peer to a new address only once the peer has
 * returned a random token from there, and never sends an unproven address more than it sent.
 */
final class PathCheck {
  /** The most that a challenge can take, with a full header and a tag. */
  private static final int CHALLENGE_BYTES =
      Packet.MAX_HEADER + 1 + Long.BYTES + PacketCipher.TAG_BYTES;

  private static final long RETRY_NS = 100_000_000;

  private InetSocketAddress address;
  private @Nullable InetSocketAddress candidate;
  private long token;
  private long credit;
  private long askAtNs;

  PathCheck(InetSocketAddress address) {
    this.address = address;
  }

  InetSocketAddress address() {
    return address;
  }

  long token() {
    return token;
  }

  /** Takes note of the newest authentic packet, and returns whether to challenge its sender. */
  boolean shouldChallenge(Datagram datagram, SecureRandom random) {
    if (datagram.from.equals(address)) {
      return false;
    }
    if (!datagram.from.equals(candidate)) {
      candidate = datagram.from;
      token = random.nextLong();
      credit = 0;
      askAtNs = datagram.arrivalNs;
    }
    credit += datagram.length;
    if (credit < CHALLENGE_BYTES || datagram.arrivalNs - askAtNs < 0) {
      return false;
    }
    credit -= CHALLENGE_BYTES;
    askAtNs = datagram.arrivalNs + RETRY_NS;
    return true;
  }

  void onResponse(long response, InetSocketAddress from) {
    if (response == token && from.equals(candidate)) {
      address = from;
      candidate = null;
    }
  }
}
