package dev.laglab.netcode.udp;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.Objects;

/**
 * A server's X25519 key pair. The private key stays on the server; the public key is shipped with
 * the game, or handed out over a channel that players already trust. Both are 44 characters of
 * Base64.
 */
public final class ServerKeys {
  final byte[] secret;
  final byte[] shown;

  ServerKeys(byte[] secret) {
    byte[] basePoint = new byte[Crypto.KEY_BYTES];
    basePoint[0] = 9;
    this.secret = secret;
    this.shown = Objects.requireNonNull(Crypto.x25519(secret, basePoint));
  }

  /** Makes a new pair. */
  public static ServerKeys generate() {
    byte[] secret = new byte[Crypto.KEY_BYTES];
    new SecureRandom().nextBytes(secret);
    return new ServerKeys(secret);
  }

  /** Restores a pair from what {@link #privateKey} returned. */
  public static ServerKeys fromPrivateKey(String privateKey) {
    return new ServerKeys(decode("private", privateKey));
  }

  /** Returns the key to keep secret. */
  public String privateKey() {
    return Base64.getEncoder().encodeToString(secret);
  }

  /** Returns the key that clients need. */
  public String publicKey() {
    return Base64.getEncoder().encodeToString(shown);
  }

  /** Shows the public key only. */
  @Override
  public String toString() {
    return "ServerKeys[public " + publicKey() + "]";
  }

  static byte[] decode(String kind, String key) {
    if (!key.strip().matches("[A-Za-z0-9+/]{43}=?")) {
      throw new IllegalArgumentException("A " + kind + " key must be 32 bytes in Base64");
    }
    return Base64.getDecoder().decode(key.strip());
  }
}
