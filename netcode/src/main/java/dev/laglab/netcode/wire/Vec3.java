package dev.laglab.netcode.wire;

/** A vector that can be changed in place, so that reading one allocates nothing. */
public final class Vec3 {
  /** The first component. */
  public float x;

  /** The second component. */
  public float y;

  /** The third component. */
  public float z;

  /** Makes the zero vector. */
  public Vec3() {}

  /** Sets every component and returns this vector. */
  public Vec3 set(float x, float y, float z) {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Copies another vector and returns this one. */
  public Vec3 set(Vec3 other) {
    return set(other.x, other.y, other.z);
  }

  @Override
  public String toString() {
    return "(" + x + ", " + y + ", " + z + ")";
  }
}
