package dev.laglab.netcode.prediction;

/**
 * Something that is predicted, interpolated or rewound. The library copies states into instances
 * that it made beforehand, so it keeps none of the game's and allocates none later.
 *
 * @param <S> the class itself
 */
public interface State<S> {
  /** Copies every field of another state. */
  void set(S other);

  /**
   * Adds a share of the way between two other states to each field that changes smoothly: {@code x
   * += (to.x - from.x) * share}. Take angles the short way round, and leave the other fields alone.
   * The share can be above 1.
   */
  void move(S from, S to, double share);

  /** Returns how far apart two states look, in the game's own unit. */
  double distance(S other);

  /**
   * Returns whether every field that affects later ticks is the same, so that a snapshot needs no
   * replay. The default says no, which is always safe.
   */
  default boolean matches(S other) {
    return false;
  }
}
