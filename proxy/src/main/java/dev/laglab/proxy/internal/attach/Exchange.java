package dev.laglab.proxy.internal.attach;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * A request to the agent and its answer, as two files in a private folder. The JVM would cut long
 * arguments short, and carries no answer back.
 */
final class Exchange implements AutoCloseable {
  private static final String FORMAT = "1";

  private final Path folder = Files.createTempDirectory("laglab-attach").toAbsolutePath();
  private final Path request = folder.resolve("request");
  private final Path answer = folder.resolve("answer");

  record Answer(int exitCode, List<String> lines) {}

  Exchange(boolean off, Map<String, String> settings, Map<String, String> environment)
      throws IOException {
    Properties properties = new Properties();
    properties.setProperty("format", FORMAT);
    properties.setProperty("off", Boolean.toString(off));
    properties.setProperty("folder", Path.of("").toAbsolutePath().toString());
    settings.forEach((name, value) -> properties.setProperty("set." + name, value));
    environment.forEach(
        (name, value) -> {
          if (name.matches("(?i)(LAGLAB|KRUT_NET)_.*")) {
            properties.setProperty("env." + name, value);
          }
        });
    try (Writer out = Files.newBufferedWriter(request)) {
      properties.store(out, null);
    }
  }

  String agentArguments() {
    return "@" + request;
  }

  Answer answer() throws IOException {
    List<String> lines = Files.exists(answer) ? Files.readAllLines(answer) : List.of();
    if (lines.isEmpty() || !lines.get(0).matches("[012]")) {
      throw new IOException(
          "the agent did not answer; run this as the JVM's own user, and in its container if it has one");
    }
    return new Answer(Integer.parseInt(lines.get(0)), lines.subList(1, lines.size()));
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(answer);
    Files.deleteIfExists(request);
    Files.delete(folder);
  }
}
