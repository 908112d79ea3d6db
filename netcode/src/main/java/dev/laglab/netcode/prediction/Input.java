package dev.laglab.netcode.prediction;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/**
 * What a player does in one tick, in at most 128 bytes. A new instance must mean "nothing".
 *
 * @param <I> the class itself
 */
public interface Input<I> {
  /** Copies every field of another input. */
  void set(I other);

  /** Writes the fields. */
  void write(BitWriter out);

  /** Reads every field, in the order in which {@link #write} wrote them. */
  void read(BitReader in);
}
