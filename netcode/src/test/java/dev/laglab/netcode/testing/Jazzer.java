package dev.laglab.netcode.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs Jazzer in a JVM of its own. {@code -Dlaglab.fuzz.runs} sets how long. */
public final class Jazzer {
  private Jazzer() {}

  /**
   * Fuzzes a target from the seeds in a folder, and fails if it finds a fault or misses a parser.
   */
  public static void fuzz(
      Class<?> target, Path corpus, String packages, int usualRuns, Class<?> parser)
      throws IOException, InterruptedException {
    Path log = corpus.resolveSibling("jazzer.log");
    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=" + packages,
                "--custom_hook_includes=" + packages,
                "-seed=1",
                "-max_len=600",
                "-runs=" + Integer.getInteger("laglab.fuzz.runs", usualRuns),
                corpus.toString())
            .directory(corpus.getParent().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int exitCode = jazzer.waitFor();
      String output = Files.readString(log, StandardCharsets.ISO_8859_1);
      assertThat(exitCode).as("%s", output).isZero();
      assertThat(output).contains("Instrumented " + parser.getName(), "Done ");
    } finally {
      jazzer.destroyForcibly();
    }
  }
}
