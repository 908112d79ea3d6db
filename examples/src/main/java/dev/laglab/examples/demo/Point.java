package dev.laglab.examples.demo;

/** A place, in metres. */
record Point(double x, double y) {
  double millimetresTo(Point other) {
    return 1000 * Math.hypot(x - other.x, y - other.y);
  }

  Point towards(Point other, double share) {
    return new Point(x + (other.x - x) * share, y + (other.y - y) * share);
  }
}
