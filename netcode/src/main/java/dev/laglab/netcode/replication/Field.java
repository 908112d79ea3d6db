package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.Quantizer;
import dev.laglab.netcode.wire.RotationQuantizer;
import java.util.Objects;

/**
 * One typed, bounded value of an object. Keep fields in constants; several types may share one. A
 * field starts at zero, or at the end of its range that is nearest to zero. Immutable.
 */
public abstract sealed class Field
    permits BoolField,
        ColorField,
        ControlField,
        FloatField,
        IntField,
        RefField,
        RotationField,
        TextField,
        VectorField {
  /** The length of a value, which is kept as the whole numbers that go on the wire. */
  final int words;

  final int maxBits;
  private final String name;

  Field(String name, int words, int maxBits) {
    this.name = Objects.requireNonNull(name, "name");
    this.words = words;
    this.maxBits = maxBits;
  }

  /** Declares a flag. */
  public static BoolField bool(String name) {
    return new BoolField(name);
  }

  /** Declares a whole number from {@code min} to {@code max}. Setting another throws. */
  public static IntField integer(String name, int min, int max) {
    return new IntField(name, min, max);
  }

  /** Declares a number that is rounded and clamped by a quantizer. */
  public static FloatField number(String name, Quantizer range) {
    return new FloatField(name, range, false);
  }

  /** Declares an angle in radians, in 2 to 24 bits. It is smoothed the short way round. */
  public static FloatField angle(String name, int bits) {
    if (bits < 2 || bits > 24) {
      throw new IllegalArgumentException(name + " must have 2 to 24 bits, not " + bits);
    }
    double step = FloatField.TURN / (1 << bits);
    return new FloatField(name, Quantizer.of(0, FloatField.TURN - step, step), true);
  }

  /** Declares a vector of x and y. Its z is always 0. */
  public static VectorField vector2(String name, Quantizer range) {
    return new VectorField(name, range, 2);
  }

  /** Declares a vector of x, y and z. */
  public static VectorField vector3(String name, Quantizer range) {
    return new VectorField(name, range, 3);
  }

  /** Declares a rotation, which at first turns nothing. */
  public static RotationField rotation(String name, RotationQuantizer precision) {
    return new RotationField(name, precision);
  }

  /** Declares a colour of four 8-bit channels, such as ARGB. */
  public static ColorField color(String name) {
    return new ColorField(name);
  }

  /** Declares text of at most 1 to 255 bytes of UTF-8. Setting longer text throws. */
  public static TextField text(String name, int maxBytes) {
    if (maxBytes < 1 || maxBytes > TextField.MAX_BYTES) {
      throw new IllegalArgumentException(name + " must hold 1 to 255 bytes, not " + maxBytes);
    }
    return new TextField(name, maxBytes);
  }

  /** Declares a reference to another object. */
  public static RefField reference(String name) {
    return new RefField(name);
  }

  /** Returns the name. */
  @Override
  public final String toString() {
    return name;
  }

  abstract void write(BitWriter out, int[] value, int at);

  abstract void read(BitReader in, int[] value, int at, Scratch scratch);

  /** Adds all that the other side must agree on. */
  abstract void describe(Fingerprint print);

  /** Sets the first value, in words that are zero. */
  void initialise(int[] value, int at, Scratch scratch) {}

  /** Returns how many numbers are interpolated, or 0 if this field cannot be smooth. */
  int parts() {
    return 0;
  }

  /** Turns a value into its {@link #parts}. */
  void decode(int[] value, int at, double[] parts, int partsAt, Scratch scratch) {}

  /** Moves shown parts a share of the way to a target's. */
  void approach(double[] shown, int at, double[] target, double share) {
    for (int i = 0; i < parts(); i++) {
      shown[at + i] += (target[i] - shown[at + i]) * share;
    }
  }
}
