package dev.laglab.netcode.wire;

/** A rotation as a quaternion that can be changed in place. */
public final class Quat {
  /** The first imaginary part. */
  public float x;

  /** The second imaginary part. */
  public float y;

  /** The third imaginary part. */
  public float z;

  /** The real part. */
  public float w = 1;

  /** Makes the rotation that turns nothing. */
  public Quat() {}

  /** Sets every part and returns this quaternion. */
  public Quat set(float x, float y, float z, float w) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  /** Copies another quaternion and returns this one. */
  public Quat set(Quat other) {
    return set(other.x, other.y, other.z, other.w);
  }

  @Override
  public String toString() {
    return "(" + x + ", " + y + ", " + z + ", " + w + ")";
  }
}
