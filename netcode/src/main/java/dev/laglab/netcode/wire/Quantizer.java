package dev.laglab.netcode.wire;

/**
 * Sends numbers of a known range as whole steps: -500 to 500 m in millimetres takes 20 bits. Values
 * outside the range become its nearest end, and NaN its minimum. Immutable.
 */
public final class Quantizer {
  private final double min;
  private final double step;
  private final int steps;

  private Quantizer(double min, double step, int steps) {
    this.min = min;
    this.step = step;
    this.steps = steps;
  }

  /** Covers {@code min} to {@code max} with the values {@code min + n * step}, in up to 31 bits. */
  public static Quantizer of(double min, double max, double step) {
    // The allowance keeps a rounding error in the division from adding a step.
    double steps = Math.ceil((max - min) / step - 1e-6);
    if (!(step > 0 && steps >= 1 && steps <= Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(
          min + " to " + max + " in steps of " + step + " must make 1 to 2^31 - 1 steps");
    }
    return new Quantizer(min, step, (int) steps);
  }

  /** Returns the bits that one number takes. */
  public int bits() {
    return BitWriter.bitsFor(0, steps);
  }

  /** Returns the distance between two neighbouring values. */
  public double step() {
    return step;
  }

  /** Returns the number of the step nearest to a value. */
  public int encode(double value) {
    return (int) Math.max(0, Math.min(steps, Math.round((value - min) / step)));
  }

  /** Returns the value of a step. */
  public double decode(int code) {
    return min + code * step;
  }

  /** Returns a value as the other side will read it. Predict from this, not from the original. */
  public float round(float value) {
    return (float) decode(encode(value));
  }

  /** Writes a number. */
  public void write(BitWriter out, double value) {
    out.writeRanged(encode(value), 0, steps);
  }

  /** Writes the three components of a vector. */
  public void write(BitWriter out, Vec3 vector) {
    write(out, vector.x);
    write(out, vector.y);
    write(out, vector.z);
  }

  /** Reads a number. */
  public float read(BitReader in) {
    return (float) readDouble(in);
  }

  /** Reads a vector into {@code target} and returns it. */
  public Vec3 read(BitReader in, Vec3 target) {
    return target.set(read(in), read(in), read(in));
  }

  /** Reads a number whose steps are too fine for a float. */
  public double readDouble(BitReader in) {
    return decode(in.readRanged(0, steps));
  }
}
