package dev.laglab.netcode.udp;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The handshake Noise_NK_25519_AESGCM_SHA256: "e, es" from the client, which knows the server's
 * public key, then "e, ee" back. A message that fails to authenticate changes nothing.
 */
final class Noise {
  private static final byte[] NAME =
      Arrays.copyOf(
          "Noise_NK_25519_AESGCM_SHA256".getBytes(StandardCharsets.US_ASCII), Crypto.KEY_BYTES);

  private final ServerKeys ephemeral;

  /** The server's public key on the client, and its private key on the server. */
  private final byte[] serverKey;

  private byte[] remoteEphemeral = new byte[0];
  private byte[] chainingKey = NAME;
  private byte[] hash;

  private Noise(byte[] prologue, byte[] serverPublic, byte[] serverKey, ServerKeys ephemeral) {
    this.ephemeral = ephemeral;
    this.serverKey = serverKey;
    this.hash = Crypto.sha256(Crypto.sha256(NAME, prologue), serverPublic);
  }

  static Noise initiator(byte[] prologue, byte[] serverPublic, ServerKeys ephemeral) {
    return new Noise(prologue, serverPublic, serverPublic, ephemeral);
  }

  static Noise responder(byte[] prologue, ServerKeys server, ServerKeys ephemeral) {
    return new Noise(prologue, server.shown, server.secret, ephemeral);
  }

  byte[] writeFirst(byte[] payload) {
    return write(serverKey, payload);
  }

  byte @Nullable [] readFirst(byte[] message) {
    return read(serverKey, message);
  }

  byte[] writeSecond(byte[] payload) {
    return write(remoteEphemeral, payload);
  }

  byte @Nullable [] readSecond(byte[] message) {
    return read(ephemeral.secret, message);
  }

  PacketCipher toResponder() {
    return new PacketCipher(derive(new byte[0])[0]);
  }

  PacketCipher toInitiator() {
    return new PacketCipher(derive(new byte[0])[1]);
  }

  byte[] handshakeHash() {
    return hash;
  }

  private byte[] write(byte[] remoteKey, byte[] payload) {
    byte[][] keys = derive(Objects.requireNonNull(Crypto.x25519(ephemeral.secret, remoteKey)));
    byte[] mixed = Crypto.sha256(hash, ephemeral.shown);
    // The hash is the associated data; the ephemeral key then takes its place.
    byte[] message = Arrays.copyOf(mixed, mixed.length + payload.length + PacketCipher.TAG_BYTES);
    System.arraycopy(payload, 0, message, mixed.length, payload.length);
    new PacketCipher(keys[1]).seal(0, message, mixed.length, mixed.length + payload.length);
    System.arraycopy(ephemeral.shown, 0, message, 0, Crypto.KEY_BYTES);
    advance(keys[0], mixed, message);
    return message;
  }

  private byte @Nullable [] read(byte[] ownKey, byte[] message) {
    byte[] remote = Arrays.copyOf(message, Crypto.KEY_BYTES);
    byte[] shared = message.length < Crypto.KEY_BYTES ? null : Crypto.x25519(ownKey, remote);
    if (shared == null) {
      return null;
    }
    byte[][] keys = derive(shared);
    byte[] mixed = Crypto.sha256(hash, remote);
    byte[] work = message.clone();
    System.arraycopy(mixed, 0, work, 0, mixed.length);
    int end = new PacketCipher(keys[1]).open(0, work, mixed.length, work.length);
    if (end < 0) {
      return null;
    }
    remoteEphemeral = remote;
    advance(keys[0], mixed, message);
    return Arrays.copyOfRange(work, mixed.length, end);
  }

  private void advance(byte[] nextChainingKey, byte[] mixed, byte[] message) {
    chainingKey = nextChainingKey;
    hash = Crypto.sha256(mixed, Arrays.copyOfRange(message, Crypto.KEY_BYTES, message.length));
  }

  /** HKDF from the chaining key, with two outputs. */
  private byte[][] derive(byte[] material) {
    byte[] key = Crypto.hmac(chainingKey, material);
    byte[] first = Crypto.hmac(key, new byte[] {1});
    byte[] firstAndTwo = Arrays.copyOf(first, first.length + 1);
    firstAndTwo[first.length] = 2;
    return new byte[][] {first, Crypto.hmac(key, firstAndTwo)};
  }
}
