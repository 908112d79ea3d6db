package dev.laglab.examples.demo;

import dev.laglab.link.LinkSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the server, the real proxy and each client as a process of its own. */
final class ProcessRun {
  private static final Pattern READY = Pattern.compile("^ready \\S*:(\\d+)");
  private static final String BUILT = "proxy/target/laglab.jar";

  private ProcessRun() {}

  static List<Result> play(LinkSettings link, List<Plan> plans, Consumer<String> progress)
      throws IOException, InterruptedException {
    Path proxyJar = proxyJar();
    try (Children children = new Children()) {
      Process server =
          children.java(
              demo("server", List.of("--listen=0", "--seed=" + plans.get(0).seed())), true);
      int serverPort = awaitPort("server", server, progress);
      Process proxy = children.java(proxy(proxyJar, serverPort, link), true);
      server.getOutputStream().write((proxy.pid() + "\n").getBytes(StandardCharsets.UTF_8));
      server.getOutputStream().flush();
      int proxyPort = awaitPort("proxy", proxy, progress);
      progress.accept("Clients -> proxy on port " + proxyPort + " -> server on port " + serverPort);

      List<Process> clients = new ArrayList<>();
      for (Plan plan : plans) {
        List<String> flags = new ArrayList<>(PlayOptions.flags(plan));
        flags.addAll(List.of("--to=" + proxyPort, "--json=-"));
        if (!clients.isEmpty()) {
          flags.add("--quiet");
        }
        Process client = children.java(demo("client", flags), false);
        relay(client.errorReader(), progress);
        clients.add(client);
      }
      List<Result> results = new ArrayList<>();
      for (int i = 0; i < plans.size(); i++) {
        results.add(awaitResult(clients.get(i), plans.get(i)));
      }
      return results;
    }
  }

  private static List<String> demo(String command, List<String> flags) {
    String classPath = System.getProperty("java.class.path");
    return Stream.concat(
            Stream.of("-cp", classPath, Demo.class.getName(), command, "--tethered"),
            flags.stream())
        .toList();
  }

  private static List<String> proxy(Path jar, int serverPort, LinkSettings link) {
    return Stream.concat(
            Stream.of(
                "-jar", jar.toString(), "proxy", "--listen=0", "--to=127.0.0.1:" + serverPort),
            link.toMap().entrySet().stream().map(set -> "--" + set.getKey() + "=" + set.getValue()))
        .toList();
  }

  /** Finds the proxy beside this jar, as when installed, or where the build leaves it. */
  private static Path proxyJar() throws IOException {
    try {
      Path own = Path.of(Demo.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return Stream.of(
              own.resolveSibling("laglab.jar"),
              own.resolveSibling("../../" + BUILT),
              Path.of(BUILT))
          .filter(Files::isRegularFile)
          .findFirst()
          .orElseThrow(
              () -> new IOException("no laglab.jar; run 'make build', or pass --in-process"));
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  /** Waits for a child's ready line. Of what it says later, only the troubles are passed on. */
  private static int awaitPort(String name, Process child, Consumer<String> progress)
      throws IOException {
    BufferedReader lines = child.inputReader();
    StringBuilder said = new StringBuilder();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      Matcher ready = READY.matcher(line);
      if (ready.find()) {
        relay(
            lines,
            later -> {
              if (later.matches("(?i).*(warning|exception|error).*")) {
                progress.accept(name + ": " + later);
              }
            });
        return Integer.parseInt(ready.group(1));
      }
      said.append(System.lineSeparator()).append(line);
    }
    throw new IOException("the " + name + " did not start:" + said);
  }

  private static Result awaitResult(Process client, Plan plan)
      throws IOException, InterruptedException {
    // The JVM itself may print warnings before the result.
    String json =
        client
            .inputReader()
            .lines()
            .dropWhile(line -> !line.equals("{"))
            .collect(Collectors.joining());
    int exitCode = client.waitFor();
    return json.endsWith("}")
        ? Outcome.fromJson(json).clients().get(0)
        : Result.failure(plan.name(), "ended with exit code " + exitCode + " and no result");
  }

  private static void relay(BufferedReader lines, Consumer<String> to) {
    Runnable copy =
        () -> {
          try {
            lines.lines().forEach(to);
          } catch (UncheckedIOException closed) {
            // The child was ended, and its pipe with it.
          }
        };
    Thread thread = new Thread(copy, "child-output");
    thread.setDaemon(true);
    thread.start();
  }
}
