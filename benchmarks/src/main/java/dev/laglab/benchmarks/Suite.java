package dev.laglab.benchmarks;

/** A group of measurements that {@code make bench} runs together. */
public interface Suite {
  /** Measures, and writes each figure to the report. */
  void run(Report report) throws Exception;
}
