package dev.laglab.netcode.session;

import dev.laglab.netcode.session.internal.GuardedRead;
import dev.laglab.netcode.wire.BitReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One session's spare messages of one type, with the type's lane and handlers. */
final class MessagePool<M extends Message> {
  /** A game holds few messages of a type at once; beyond this they go to the garbage collector. */
  private static final int MAX_SPARE = 64;

  private final MessageType<M> type;
  private final ArrayDeque<M> spare = new ArrayDeque<>();
  private final List<BiConsumer<Peer, ? super M>> handlers = new ArrayList<>();
  private final Faults faults;
  private final @Nullable ReleaseWatch watch;

  MessagePool(MessageType<M> type, Faults faults, @Nullable ReleaseWatch watch) {
    this.type = type;
    this.faults = faults;
    this.watch = watch;
  }

  MessageType<M> type() {
    return type;
  }

  void addHandler(BiConsumer<Peer, ? super M> handler) {
    handlers.add(Objects.requireNonNull(handler, "handler"));
  }

  M take(Message.State state) {
    M message = spare.isEmpty() ? type.newMessage() : spare.pop();
    message.pool = this;
    message.poolState = state;
    return message;
  }

  @SuppressWarnings("unchecked") // A message points only to the pool that made it.
  void give(Message message) {
    message.poolState = Message.State.RELEASED;
    if (watch != null) {
      watch.add(message);
    } else if (spare.size() < MAX_SPARE) {
      spare.push((M) message);
    }
  }

  /** Reads a message and hands it to the game. Throws only if it cannot be read. */
  void receive(Peer peer, BitReader in) {
    M message = take(Message.State.RECEIVED);
    try {
      GuardedRead.run(Message::read, message, in);
      in.expectEnd();
      if (handlers.isEmpty()) {
        peer.stats().unhandled++;
      }
      for (int i = 0; i < handlers.size(); i++) {
        try {
          handlers.get(i).accept(peer, message);
        } catch (RuntimeException | Error thrown) {
          faults.thrown("The handler of " + type, thrown);
        }
      }
    } finally {
      give(message);
    }
  }
}
