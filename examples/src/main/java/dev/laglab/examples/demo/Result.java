package dev.laglab.examples.demo;

import java.util.List;
import java.util.Map;

/** One client's verdict. A figure that could not be measured is absent. */
record Result(String name, List<String> failures, Map<Figure, Double> figures) {
  static Result failure(String name, String why) {
    return new Result(name, List.of(why), Map.of());
  }
}
