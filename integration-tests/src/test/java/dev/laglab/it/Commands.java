package dev.laglab.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a command that must succeed. It may be a slow one, such as a build. */
public final class Commands {
  private Commands() {}

  /** Returns its standard output. */
  public static String run(String... command) throws InterruptedException {
    return run(Map.of(), command);
  }

  public static String run(Map<String, String> environment, String... command)
      throws InterruptedException {
    try (Child child = Child.start(environment, List.of(command))) {
      child.process().waitFor(10, TimeUnit.MINUTES);
      assertThat(child.awaitExit()).as(() -> List.of(command) + "\n" + child).isZero();
      return child.out();
    }
  }
}
