package dev.laglab.link;

/** How jitter is distributed. The mean delay is the same for each. */
public enum Distribution {
  /** Evenly between the delay less the jitter and the delay plus the jitter. */
  UNIFORM,
  /** A bell curve whose standard deviation is the jitter. */
  NORMAL,
  /** Mostly quick with a long tail (shape 3); the standard deviation is the jitter. */
  PARETO
}
