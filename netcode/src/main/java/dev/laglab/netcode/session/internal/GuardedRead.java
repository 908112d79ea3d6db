package dev.laglab.netcode.session.internal;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.WireFormatException;
import java.util.function.BiConsumer;

/** Runs a game's own read on bytes from a peer. */
public final class GuardedRead {
  private GuardedRead() {}

  /**
   * Turns whatever those bytes can provoke into a {@link WireFormatException}. That includes two
   * errors: a read may size an array by a count from the peer, or recurse as deep as it is told.
   */
  public static <T> void run(BiConsumer<T, BitReader> read, T target, BitReader in) {
    try {
      read.accept(target, in);
    } catch (WireFormatException malformed) {
      throw malformed;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError thrown) {
      throw new WireFormatException("read threw " + thrown);
    }
  }
}
