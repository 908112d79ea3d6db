package dev.laglab.examples.arena;

import dev.laglab.netcode.transport.ClientTransport;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The arena's command line. */
@Command(name = "arena", description = "A small top-down game on a replicated world.")
public final class Arena {
  private static final String SERVER = "127.0.0.1:7777";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Arena() {}

  /** Exits with 0, with 1 if the game could not run, or with 2 for wrong usage. */
  public static void main(String[] arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    if (words.isEmpty() || words.get(0).matches("--(?!help).*")) {
      words.add(0, "play");
    }
    System.exit(
        new CommandLine(new Arena())
            .registerConverter(InetSocketAddress.class, Arena::address)
            .setExecutionExceptionHandler(
                (thrown, command, parsed) -> {
                  System.err.println("arena: " + thrown.getMessage());
                  return thrown instanceof IllegalArgumentException ? 2 : 1;
                })
            .execute(words.toArray(String[]::new)));
  }

  @SuppressWarnings("try") // The loops run for as long as they are open.
  @Command(
      showDefaultValues = true,
      description = "Open a window, with a server, bots and the proxy behind it (the default).")
  void play(
      @Option(
              names = "--profile",
              paramLabel = "NAME",
              defaultValue = "gate",
              description = "The link at first.")
          String profile,
      @Option(
              names = "--bots",
              paramLabel = "N",
              defaultValue = "5",
              description = "How many bots.")
          int bots)
      throws IOException {
    requireDisplay();
    requireSeats("--bots", bots, 0, Rules.MAX_PLAYERS - 1);
    UdpServer socket =
        UdpTransport.builder().listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    ArenaServer host = new ArenaServer(socket, System.nanoTime());
    try (Loop server = new Loop("arena server", host::update, host::close);
        Loop others = Loop.ofBots(socket.localAddress(), bots)) {
      client(socket.localAddress(), profile, "player");
    }
  }

  @Command(showDefaultValues = true, description = "Run a server without a window.")
  void server(
      @Option(
              names = "--listen",
              paramLabel = "HOST:PORT",
              defaultValue = SERVER,
              description = "Use 0.0.0.0:7777 to let other machines in.")
          InetSocketAddress listen) {
    UdpServer socket = UdpTransport.builder().listen(listen);
    ArenaServer host = new ArenaServer(socket, System.nanoTime());
    host.server.onJoined(peer -> System.out.println(printable(peer + " joined")));
    host.server.onLeft(
        (peer, reason) -> {
          int score = peer.attachment(Fighter.class).object.get(Rules.SCORE);
          System.out.println(printable(peer + " left with " + score + " points: " + reason));
        });
    System.out.println(
        "Listening on " + listen.getHostString() + ":" + socket.localAddress().getPort());
    new Loop("arena server", host::update, host::close).runUntilStopped();
  }

  @Command(
      showDefaultValues = true,
      description = "Open a window on a server, through a proxy of its own.")
  void client(
      @Parameters(paramLabel = "HOST:PORT", defaultValue = SERVER, description = "The server.")
          InetSocketAddress server,
      @Option(
              names = "--profile",
              paramLabel = "NAME",
              defaultValue = "clean",
              description = "The link at first.")
          String profile,
      @Option(
              names = "--name",
              paramLabel = "NAME",
              defaultValue = "player",
              description = "What the others call you.")
          String name)
      throws IOException {
    requireDisplay();
    try (LinkSwitch link = new LinkSwitch(server, profile);
        ArenaClient game = new ArenaClient(dial(link.address()), name);
        Window window = new Window(game, link)) {
      window.play();
    }
  }

  @Command(showDefaultValues = true, description = "Run bots without a window.")
  void bots(
      @Parameters(paramLabel = "HOST:PORT", defaultValue = SERVER, description = "The server.")
          InetSocketAddress server,
      @Option(
              names = "--count",
              paramLabel = "N",
              defaultValue = "5",
              description = "How many bots.")
          int count) {
    requireSeats("--count", count, 1, Rules.MAX_PLAYERS);
    Loop.ofBots(server, count).runUntilStopped();
  }

  private static ClientTransport dial(InetSocketAddress server) {
    return UdpTransport.connect(server.getHostString(), server.getPort());
  }

  private static InetSocketAddress address(String text) {
    int colon = text.lastIndexOf(':');
    if (colon < 1 || !text.substring(colon + 1).matches("\\d{1,5}")) {
      throw new CommandLine.TypeConversionException("write HOST:PORT, not " + text);
    }
    InetSocketAddress address =
        new InetSocketAddress(
            text.substring(0, colon), Integer.parseInt(text.substring(colon + 1)));
    if (address.isUnresolved()) {
      throw new CommandLine.TypeConversionException("cannot find " + address.getHostString());
    }
    return address;
  }

  private static void requireSeats(String option, int count, int least, int most) {
    if (count < least || count > most) {
      throw new IllegalArgumentException(
          option + " must be " + least + " to " + most + ", not " + count);
    }
  }

  private static void requireDisplay() throws IOException {
    String advice = "; the server and bots commands need none";
    if (GraphicsEnvironment.isHeadless()) {
      throw new IOException("there is no display, or this Java is a headless one" + advice);
    }
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment();
    } catch (AWTError unreachable) {
      throw new IOException("the display cannot be opened" + advice, unreachable);
    }
  }

  /** Players choose their names, which must not steer the terminal. */
  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }
}
