package dev.laglab.proxy.internal.cli;

import dev.laglab.link.internal.Summary;
import dev.laglab.link.internal.settings.Durations;
import dev.laglab.link.internal.settings.Settings;
import dev.laglab.link.internal.settings.TextFile;
import dev.laglab.link.internal.settings.Words;
import dev.laglab.proxy.internal.io.Endpoint;
import dev.laglab.proxy.internal.io.Transport;
import dev.laglab.proxy.internal.options.Flags;
import dev.laglab.proxy.internal.options.LinkFlags;
import dev.laglab.proxy.internal.relay.Relay;
import dev.laglab.proxy.internal.relay.RelayOptions;
import dev.laglab.proxy.internal.relay.RouteRelay;
import dev.laglab.proxy.internal.relay.RouteSpec;
import dev.laglab.proxy.internal.relay.Tap;
import dev.laglab.proxy.internal.relay.WarmUp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "proxy",
    description = "Relay UDP between clients and a server through a degraded link.",
    customSynopsis = "laglab proxy --listen [HOST:]PORT --to HOST:PORT [OPTIONS]",
    modelTransformer = LinkFlags.class)
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ProxyCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private RouteFlags route;

  @Option(
      names = "--max-held",
      paramLabel = "SIZE",
      description = "Cap on the memory of datagrams in flight (default 256MB)")
  private @Nullable String maxHeld;

  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description = "At exit, write the summary there as JSON")
  private @Nullable String summary;

  @Option(
      names = "--transport",
      paramLabel = "KIND",
      description = "auto (default), native (epoll or kqueue) or nio")
  private @Nullable String transport;

  @Override
  public Integer call() throws IOException {
    RouteSpec spec =
        route.toSpec(LinkFlags.read(command, note -> System.err.println("laglab: " + note)));
    Optional<Path> summaryFile = Flags.read("summary", summary, ProxyCommand::writable);
    Console console = new Console();
    RelayOptions options =
        new RelayOptions(
            Flags.read("transport", transport, Transport::parse).orElseGet(Transport::best),
            Flags.read("max-held", maxHeld, RelayOptions::parseMaxHeld)
                .orElse(RelayOptions.defaultMaxHeld()),
            true,
            console,
            Tap.NONE,
            RelayOptions.Resolver.SYSTEM);
    WarmUp.run(options.transport());
    Relay relay = new Relay(options);
    relay.add(spec);

    Thread stopper =
        new Thread(
            () -> Runtime.getRuntime().halt(stop(relay, console, summaryFile)), "laglab-stop");
    // The hook halts, because the JVM would report a signal as a failure.
    Runtime.getRuntime().addShutdownHook(stopper);
    relay.routes().forEach(open -> System.out.println(readyLine(open, options.transport())));
    console.start(relay);
    try {
      relay.ended().join();
      return ExitCode.OK;
    } catch (CompletionException e) {
      Runtime.getRuntime().removeShutdownHook(stopper);
      throw new IOException("the relay failed: " + e.getCause(), e);
    }
  }

  private static Path writable(String name) {
    Path file = TextFile.path(name);
    Summary.checkWritable(file);
    return file;
  }

  private static String readyLine(RouteRelay route, Transport transport) {
    Settings settings = route.link().given();
    return "ready "
        + Endpoint.of(route.address())
        + " -> "
        + Words.printable(route.spec().to().toString())
        + " | up "
        + settings.up()
        + " | down "
        + settings.down()
        + " | rtt="
        + Durations.format(settings.addedRttNs())
        + " seed="
        + settings.seed().orElseThrow()
        + " transport="
        + transport;
  }

  private static int stop(Relay relay, Console console, Optional<Path> summaryFile) {
    console.stopTable();
    Summary result = relay.stop(Relay.DRAIN_NS);
    int exitCode = ExitCode.OK;
    String text = result.toText();
    try {
      if (summaryFile.isPresent()) {
        result.write(summaryFile.get());
      }
    } catch (IOException e) {
      text += System.lineSeparator() + "laglab: " + e.getMessage();
      exitCode = ExitCode.SOFTWARE;
    }
    console.finish(text);
    return exitCode;
  }
}
