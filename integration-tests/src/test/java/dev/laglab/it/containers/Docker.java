package dev.laglab.it.containers;

import static dev.laglab.it.Commands.run;

import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import java.util.Map;

/** The engine, and the project's images under a tag of the tests' own. */
final class Docker {
  static final String TAG = "test";
  static final String PROXY = "laglab-proxy:" + TAG;
  static final String EXAMPLES = "laglab-examples:" + TAG;

  private static Map<String, String> variables;

  private Docker() {}

  /** Builds the images once, or skips the test. Returns the variables that they were built with. */
  static synchronized Map<String, String> requireImages() throws InterruptedException {
    if (variables != null) {
      return variables;
    }
    try (Child info = Child.start(Machine.program("docker"), "info")) {
      Machine.require(info.awaitExit() == 0, "a running Docker engine, for the container tests");
    }
    Map<String, String> chosen = Map.of("TAG", TAG);
    if (System.getenv("BASE") == null && System.getProperty("os.name").equals("Linux")) {
      run(chosen, Machine.ROOT.resolve("deploy/local-base.sh").toString());
      chosen = Map.of("TAG", TAG, "BASE", "laglab-base:" + TAG);
    }
    // The jars are there already, and other tests may be running them.
    run(chosen, "make", "-C", Machine.ROOT.toString(), "--old-file=build", "images");
    variables = chosen;
    return chosen;
  }

  /** Returns what {@code docker inspect} makes of a template. */
  static String inspect(String container, String template) throws InterruptedException {
    return run("docker", "inspect", "--format", template, container);
  }

  /** Starts the examples' health check on a network, against a server or a proxy. */
  static Child knock(String network, String address) {
    return Child.start(
        "docker",
        "run",
        "--rm",
        "--network=" + network,
        "--entrypoint=java",
        EXAMPLES,
        "-cp",
        "/opt/laglab/laglab-examples.jar",
        "dev.laglab.examples.health.Health",
        address);
  }
}
