package dev.laglab.netcode.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A short run of Jazzer on replication's payloads. {@code make soak} runs it for longer. */
class FuzzTest {
  @Test
  @Timeout(1800)
  void noPayloadThrowsBreaksTheTreeOrDisturbsAnotherPlayer() throws Exception {
    Path folder = Path.of("target", "fuzz-world").toAbsolutePath();
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    Files.write(corpus.resolve("down"), seed(false));
    Files.write(corpus.resolve("up"), seed(true));
    Path log = folder.resolve("jazzer.log");
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + WorldFuzz.class.getName(),
            "--instrumentation_includes=dev.laglab.netcode.replication.**",
            "--custom_hook_includes=dev.laglab.netcode.replication.**",
            "-seed=1",
            "-max_len=600",
            "-runs=" + Integer.getInteger("laglab.fuzz.runs", 2000),
            corpus.toString());
    Process jazzer =
        command
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int exitCode = jazzer.waitFor();
      String output = Files.readString(log, StandardCharsets.ISO_8859_1);
      assertThat(exitCode).as("%s", output).isZero();
      assertThat(output).contains("Instrumented " + Inbox.class.getName(), "Done ");
    } finally {
      jazzer.destroyForcibly();
    }
  }

  private static byte[] seed(boolean toServer) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(toServer ? 1 : 0);
    for (byte[] piece : new WorldFuzz(toServer).seeds()) {
      out.write(piece.length);
      out.writeBytes(piece);
    }
    return out.toByteArray();
  }
}
