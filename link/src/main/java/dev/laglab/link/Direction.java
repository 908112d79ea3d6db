package dev.laglab.link;

import java.util.Locale;

/** One of the two ways that a datagram travels. */
public enum Direction {
  /** From client to server. */
  UP,
  /** From server to client. */
  DOWN;

  /** Returns the other direction. */
  public Direction opposite() {
    return this == UP ? DOWN : UP;
  }

  /** Returns {@code up} or {@code down}, as settings and summaries spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
