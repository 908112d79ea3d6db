package dev.laglab.examples.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The JVMs that the launcher starts. They end when this is closed, or when the launcher does. */
final class Children implements AutoCloseable {
  /** Short pauses, and little compiling: several JVMs share the cores while they keep time. */
  private static final List<String> JVM_FLAGS =
      List.of(
          "-XX:+UseSerialGC", "-Xms48m", "-Xmn16m", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

  private final List<Process> started = new ArrayList<>();
  private boolean closed;

  Children() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "end-children"));
  }

  /** Starts a JVM that sees no link variables, so that nothing is impaired twice. */
  synchronized Process java(List<String> arguments, boolean withErrors) throws IOException {
    if (closed) {
      throw new IOException("stopped");
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_FLAGS);
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(withErrors);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.toUpperCase(Locale.ROOT).matches("(LAGLAB|KRUT_NET)_.*"));
    Process process = builder.start();
    started.add(process);
    return process;
  }

  @Override
  public synchronized void close() {
    closed = true;
    started.forEach(Process::destroyForcibly);
    started.forEach(process -> process.onExit().join());
  }
}
