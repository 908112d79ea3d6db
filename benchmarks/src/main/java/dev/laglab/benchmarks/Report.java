package dev.laglab.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** Prints figures, each beside its target if it has one, and counts the targets missed. */
public final class Report {
  private int missed;

  Report() {}

  /** Returns the median of several runs. */
  public static double median(double... runs) {
    double[] sorted = runs.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** Starts a group of figures. */
  public void heading(String text) {
    System.out.println();
    System.out.println(text);
  }

  /** States a figure that has no target. */
  public void figure(String name, double value, String unit) {
    print(name, value, unit, "");
  }

  /** States a figure that should not exceed its target. */
  public void atMost(String name, double value, String unit, double target) {
    print(name, value, unit, verdict(value <= target, "at most", target));
  }

  /** States a figure that should reach its target. */
  public void atLeast(String name, double value, String unit, double target) {
    print(name, value, unit, verdict(value >= target, "at least", target));
  }

  /** Says that something was not measured, and why. */
  public void skipped(String name, String reason) {
    System.out.println("  " + name + ": skipped, " + reason);
  }

  int missed() {
    return missed;
  }

  private String verdict(boolean met, String bound, double target) {
    missed += met ? 0 : 1;
    return (met ? "met     " : "MISSED  ") + bound + " " + number(target);
  }

  private static void print(String name, double value, String unit, String verdict) {
    System.out.println(
        String.format("  %-58s %10s %-8s %s", name, number(value), unit, verdict).stripTrailing());
  }

  private static String number(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
