package dev.laglab.link.internal.settings;

import java.util.Locale;

/** The distributions of jitter. */
public enum Shape {
  UNIFORM,
  NORMAL,
  PARETO;

  static Shape parse(String text) {
    for (Shape shape : values()) {
      if (shape.toString().equals(Words.canonical(text))) {
        return shape;
      }
    }
    throw new SettingException(Words.quote(text) + " is not uniform, normal or pareto");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
