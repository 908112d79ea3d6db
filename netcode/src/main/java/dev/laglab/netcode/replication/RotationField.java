package dev.laglab.netcode.replication;

import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.Quat;
import dev.laglab.netcode.wire.RotationQuantizer;

/** A quantised rotation; see {@link Field#rotation}. */
public final class RotationField extends Field {
  private final RotationQuantizer precision;
  private final int lowBits;

  RotationField(String name, RotationQuantizer precision) {
    super(name, 2, precision.bits());
    this.precision = precision;
    this.lowBits = Math.min(Integer.SIZE, maxBits);
  }

  void encode(Quat rotation, int[] value, int at, Scratch scratch) {
    precision.write(scratch.startWriting(), rotation);
    readBits(scratch.readBack(), value, at);
  }

  Quat decode(int[] value, int at, Quat out, Scratch scratch) {
    write(scratch.startWriting(), value, at);
    return precision.read(scratch.readBack(), out);
  }

  @Override
  void decode(int[] value, int at, double[] parts, int partsAt, Scratch scratch) {
    Quat rotation = decode(value, at, scratch.rotation, scratch);
    parts[partsAt] = rotation.x;
    parts[partsAt + 1] = rotation.y;
    parts[partsAt + 2] = rotation.z;
    parts[partsAt + 3] = rotation.w;
  }

  @Override
  void write(BitWriter out, int[] value, int at) {
    out.writeBits(value[at], lowBits);
    out.writeBits(value[at + 1], maxBits - lowBits);
  }

  @Override
  void read(BitReader in, int[] value, int at, Scratch scratch) {
    readBits(in, value, at);
    // Bits that are no rotation must fail here, not when the game reads them.
    decode(value, at, scratch.rotation, scratch);
  }

  @Override
  void describe(Fingerprint print) {
    print.add("rotation").add(maxBits);
  }

  @Override
  void initialise(int[] value, int at, Scratch scratch) {
    encode(scratch.rotation.set(0, 0, 0, 1), value, at, scratch);
  }

  @Override
  int parts() {
    return 4;
  }

  /** Blends along the shorter arc, and normalises. */
  @Override
  void approach(double[] shown, int at, double[] target, double share) {
    double dot = 0;
    for (int i = 0; i < 4; i++) {
      dot += shown[at + i] * target[i];
    }
    double squares = 0;
    for (int i = 0; i < 4; i++) {
      shown[at + i] += ((dot < 0 ? -target[i] : target[i]) - shown[at + i]) * share;
      squares += shown[at + i] * shown[at + i];
    }
    for (int i = 0; i < 4; i++) {
      shown[at + i] /= Math.sqrt(squares);
    }
  }

  private void readBits(BitReader in, int[] value, int at) {
    value[at] = in.readBits(lowBits);
    value[at + 1] = in.readBits(maxBits - lowBits);
  }
}
