package dev.laglab.examples.demo;

import dev.laglab.link.LinkSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;
import picocli.CommandLine.UnmatchedArgumentException;

/** The demo's command: a whole run by default, or its server or a client alone. */
@Command(
    name = "demo",
    description =
        "Play a scripted game through a degraded link, and judge it by the server's record.",
    subcommands = {ServerCommand.class, ClientCommand.class},
    footer = {
      "",
      "Any link setting is a flag too: --profile bad, --loss 5%%, --seed 7. The link is",
      "gate unless they or LAGLAB_* say otherwise. Exit code: 0 PASS, 1 FAIL, 2 usage."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Demo implements Callable<Integer> {
  /** Each is a JVM of its own. */
  private static final int MAX_PROCESSES = 32;

  @Spec private CommandSpec command;
  @Mixin private PlayOptions options;
  @Unmatched private List<String> linkWords = new ArrayList<>();

  @Option(names = "--clients", paramLabel = "COUNT", description = "Scripted clients (default 2)")
  private int clients = 2;

  @Option(names = "--in-process", description = "One JVM, with UDP on localhost")
  private boolean inProcess;

  @Option(names = "--virtual", description = "One JVM, in virtual time: a seed replays exactly")
  private boolean virtual;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help")
  boolean help;

  private Demo() {}

  /** Exits with 0 for PASS, 1 for FAIL and 2 for wrong usage. */
  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  /** Runs the command with its output sent elsewhere, and returns the exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    return commandLine().setOut(out).setErr(err).execute(arguments);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (virtual && inProcess) {
      throw new Usage("--virtual and --in-process exclude each other");
    }
    boolean oneJvm = virtual || inProcess;
    Usage.requireRange("--clients", clients, 1, oneJvm ? Game.MAX_PLAYERS : MAX_PROCESSES);
    PrintWriter err = command.commandLine().getErr();
    LinkSettings link =
        LinkArguments.read(linkWords, System.getenv(), note -> err.println("demo: " + note));
    long seed = link.seed().orElseThrow();
    List<Plan> plans =
        IntStream.rangeClosed(1, clients)
            .mapToObj(number -> options.plan("client " + number, seed, false))
            .toList();
    Consumer<String> progress = options.isQuiet() ? line -> {} : err::println;
    progress.accept("Link: " + link);
    progress.accept(
        "Players run at up to 5 m/s; positions are in steps of 1 mm; 60 ticks a second");
    String mode;
    List<Result> results;
    if (virtual) {
      mode = "virtual";
      results = VirtualRun.play(link, plans);
    } else if (inProcess) {
      mode = "in-process";
      results = ThreadRun.play(link, plans, progress);
    } else {
      mode = "processes";
      results = ProcessRun.play(link, plans, progress);
    }
    Outcome outcome = Outcome.of(mode, plans.get(0), link.toMap(), results);
    return options.report(outcome, command.commandLine().getOut());
  }

  private static CommandLine commandLine() {
    return new CommandLine(new Demo())
        .setExpandAtFiles(false)
        .setExecutionStrategy(Demo::execute)
        .setParameterExceptionHandler(
            (mistake, arguments) -> complain(mistake.getCommandLine(), mistake, ExitCode.USAGE))
        .setExecutionExceptionHandler(
            (failure, line, parsed) -> {
              if (failure instanceof IllegalArgumentException) {
                return complain(line, failure, ExitCode.USAGE);
              }
              if (failure instanceof IOException || failure instanceof UncheckedIOException) {
                return complain(line, failure, ExitCode.SOFTWARE);
              }
              throw failure;
            });
  }

  private static int execute(ParseResult parsed) {
    if (parsed.hasSubcommand()
        && !(parsed.matchedArgs().isEmpty() && parsed.unmatched().isEmpty())) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(),
          "the flags of server and client come after that word");
    }
    // Only the whole demo takes link settings, but picocli extends its tolerance to subcommands.
    if (parsed.hasSubcommand() && !parsed.subcommand().unmatched().isEmpty()) {
      throw new UnmatchedArgumentException(
          parsed.commandSpec().commandLine(), parsed.subcommand().unmatched());
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static int complain(CommandLine line, Exception cause, int exitCode) {
    line.getErr().println("demo: " + cause.getMessage());
    return exitCode;
  }
}
