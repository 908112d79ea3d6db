package dev.laglab.netcode.wire;

/**
 * Sends a rotation as its three smallest parts and the place of the largest, which follows from
 * them. Ten bits a part, 32 in all, are exact to a quarter of a degree. Immutable.
 */
public final class RotationQuantizer {
  /** No part but the largest of a unit quaternion can exceed this. */
  private static final double LIMIT = Math.sqrt(0.5);

  private final Quantizer part;

  private RotationQuantizer(Quantizer part) {
    this.part = part;
  }

  /** Spends 4 to 20 bits on each of three parts. */
  public static RotationQuantizer of(int bitsPerPart) {
    if (bitsPerPart < 4 || bitsPerPart > 20) {
      throw new IllegalArgumentException("bitsPerPart must be 4 to 20, not " + bitsPerPart);
    }
    // An even number of steps, so that zero is exact.
    return new RotationQuantizer(Quantizer.of(-LIMIT, LIMIT, 2 * LIMIT / ((1 << bitsPerPart) - 2)));
  }

  /** Returns the bits that one rotation takes. */
  public int bits() {
    return 2 + 3 * part.bits();
  }

  /** Writes a rotation. It is normalised first; one without a length turns nothing. */
  public void write(BitWriter out, Quat rotation) {
    int largest = 3;
    double squares = 0;
    for (int i = 0; i < 4; i++) {
      squares += part(rotation, i) * part(rotation, i);
      if (Math.abs(part(rotation, i)) > Math.abs(part(rotation, largest))) {
        largest = i;
      }
    }
    boolean valid = squares > 0 && Double.isFinite(squares);
    double scale = Math.copySign(1 / Math.sqrt(squares), part(rotation, largest));
    largest = valid ? largest : 3;
    out.writeBits(largest, 2);
    for (int i = 0; i < 4; i++) {
      if (i != largest) {
        part.write(out, valid ? part(rotation, i) * scale : 0);
      }
    }
  }

  /** Reads a unit quaternion into {@code target} and returns it. */
  public Quat read(BitReader in, Quat target) {
    int largest = in.readBits(2);
    float a = part.read(in);
    float b = part.read(in);
    float c = part.read(in);
    float squares = a * a + b * b + c * c;
    if (squares > 1) {
      throw new WireFormatException("a rotation is longer than 1");
    }
    float rest = (float) Math.sqrt(1 - squares);
    return switch (largest) {
      case 0 -> target.set(rest, a, b, c);
      case 1 -> target.set(a, rest, b, c);
      case 2 -> target.set(a, b, rest, c);
      default -> target.set(a, b, c, rest);
    };
  }

  private static double part(Quat rotation, int index) {
    return switch (index) {
      case 0 -> rotation.x;
      case 1 -> rotation.y;
      case 2 -> rotation.z;
      default -> rotation.w;
    };
  }
}
