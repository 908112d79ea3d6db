package dev.laglab.proxy.internal.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.file.Path;

/** A running JVM. */
final class TargetJvm {
  private final ProcessHandle process;

  private TargetJvm(ProcessHandle process) {
    this.process = process;
  }

  /** Refuses any other process: attaching starts with a signal that would end it. */
  static TargetJvm find(long pid) throws IOException {
    ProcessHandle process = pid <= 0 ? null : ProcessHandle.of(pid).orElse(null);
    if (process == null) {
      throw new IOException("there is no process " + pid + "; jps lists the JVMs");
    }
    // The list lacks a JVM that runs with -XX:-UsePerfData.
    if (!process.info().command().orElse("").matches("(.*[/\\\\])?javaw?(\\.exe)?")
        && VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))) {
      throw new IOException("process " + pid + " is not a JVM of yours; jps lists those");
    }
    return new TargetJvm(process);
  }

  /** Returns once the agent has dealt with the request. */
  void load(Path agentJar, Exchange exchange) throws IOException {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(process.pid()));
      try {
        jvm.loadAgent(agentJar.toString(), exchange.agentArguments());
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException
        | AgentLoadException
        | AgentInitializationException
        | IOException e) {
      throw new IOException(
          "cannot attach to "
              + process.pid()
              + ": "
              + String.valueOf(e.getMessage()).strip()
              + " (it must be Java 17 or later, run by the same user, and allow agents to load)",
          e);
    }
  }
}
