package dev.laglab.netcode.prediction;

/** One tick of a game's physics, the same on the server and on the client. */
@FunctionalInterface
public interface Step<S, I> {
  /** Turns the state of the tick before into that of {@code tick}. It must not change the input. */
  void apply(S state, I input, long tick);
}
