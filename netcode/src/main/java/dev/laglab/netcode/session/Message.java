package dev.laglab.netcode.session;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * Something that a game sends. Subclasses hold plain fields, and write and read them by hand.
 *
 * <p>Messages are pooled. Get one from {@link Session#create} and set every field. It is yours
 * until you send it, whatever the send returns. One that is passed to a handler is valid until the
 * handler returns, and may be sent on from there.
 */
public abstract class Message {
  enum State {
    CREATED,
    RECEIVED,
    RELEASED
  }

  @Nullable MessagePool<?> pool;
  State poolState = State.RELEASED;

  /** For subclasses. */
  protected Message() {}

  /** Writes the fields. */
  public abstract void write(BitWriter out);

  /** Reads the fields, in the order in which {@link #write} wrote them. */
  public abstract void read(BitReader in);

  /** Returns the type that this message was created as. */
  public final MessageType<?> messageType() {
    return owner().type();
  }

  final MessagePool<?> owner() {
    if (pool == null) {
      throw new IllegalArgumentException(
          "Get a " + getClass().getName() + " from create(type), not from its constructor");
    }
    return pool;
  }
}
