package dev.laglab.examples.demo;

import dev.laglab.netcode.udp.UdpTransport;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "client", description = "Run one scripted client. Its exit code is its verdict.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ClientCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private PlayOptions options;

  @Option(
      names = "--to",
      paramLabel = "[HOST:]PORT",
      defaultValue = "${env:LAGLAB_TO}",
      description = "The server, or a proxy in front of it; required")
  private @Nullable String to;

  @Option(names = "--name", description = "The player's name (default client)")
  private String name = "client";

  @Option(names = "--seed", paramLabel = "NUMBER", description = "Picks the script")
  private long seed = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

  @Option(
      names = "--reconnect",
      description = "When the server is away, try for 60 s and then play from the start")
  private boolean reconnect;

  @Option(names = "--tethered", hidden = true)
  private boolean tethered;

  @Override
  public Integer call() throws IOException {
    if (to == null) {
      throw new Usage("client needs --to [HOST:]PORT");
    }
    Plan plan = options.plan(name, seed, reconnect);
    InetSocketAddress server = Usage.address("--to", to, 1);
    if (tethered) {
      Tether.start();
    }
    PrintWriter err = command.commandLine().getErr();
    Consumer<String> progress = options.isQuiet() ? line -> {} : err::println;
    DemoClient client =
        new DemoClient(
            UdpTransport.connect(server.getHostString(), server.getPort()), plan, progress);
    client.runUntil(client::isDone);
    Outcome outcome = Outcome.of("client", plan, Map.of(), List.of(client.result()));
    return options.report(outcome, command.commandLine().getOut());
  }
}
