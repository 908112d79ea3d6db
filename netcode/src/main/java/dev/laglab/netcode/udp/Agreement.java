package dev.laglab.netcode.udp;

import org.jspecify.annotations.Nullable;

/** What a handshake has settled. The ciphers are both present or both absent. */
record Agreement(
    int id, Limits limits, @Nullable PacketCipher sending, @Nullable PacketCipher receiving) {
  int tagBytes() {
    return sending == null ? 0 : PacketCipher.TAG_BYTES;
  }
}
