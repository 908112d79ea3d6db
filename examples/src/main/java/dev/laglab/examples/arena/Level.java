package dev.laglab.examples.arena;

import java.util.List;

/** The floor plan, which never changes and so is not replicated. */
final class Level {
  static final float WIDTH = 36;
  static final float HEIGHT = 27;
  static final Circle BANK = new Circle(18, 13.5f, 2.2f);
  static final List<Circle> PADS = List.of(new Circle(3, 24, 1.1f), new Circle(33, 3, 1.1f));
  static final List<Circle> SPAWNS =
      List.of(
          new Circle(3, 3, 1), new Circle(33, 24, 1), new Circle(18, 2, 1), new Circle(18, 25, 1));
  static final List<Wall> WALLS =
      List.of(
          new Wall(7, 6, 6, 1),
          new Wall(7, 6, 1, 5),
          new Wall(23, 20, 6, 1),
          new Wall(28, 16, 1, 5),
          new Wall(24, 7, 2.5f, 2.5f),
          new Wall(9.5f, 17.5f, 2.5f, 2.5f));

  private static final float RAY_STEP = 0.1f;

  record Circle(float x, float y, float radius) {
    boolean contains(double pointX, double pointY) {
      return (pointX - x) * (pointX - x) + (pointY - y) * (pointY - y) < radius * radius;
    }
  }

  record Wall(float x, float y, float width, float height) {
    boolean touches(double pointX, double pointY, double margin) {
      return pointX > x - margin
          && pointX < x + width + margin
          && pointY > y - margin
          && pointY < y + height + margin;
    }
  }

  private Level() {}

  static boolean isBlocked(double x, double y, double radius) {
    for (Wall wall : WALLS) {
      if (wall.touches(x, y, radius)) {
        return true;
      }
    }
    return x < radius || y < radius || x > WIDTH - radius || y > HEIGHT - radius;
  }

  /** Returns how far a ray goes before it meets a wall. */
  static double range(double x, double y, double angle) {
    double stepX = Math.cos(angle);
    double stepY = Math.sin(angle);
    double range = 0;
    while (!isBlocked(x + stepX * range, y + stepY * range, 0)) {
      range += RAY_STEP;
    }
    return range;
  }
}
