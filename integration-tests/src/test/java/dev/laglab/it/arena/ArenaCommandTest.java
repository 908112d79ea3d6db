package dev.laglab.it.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The built jar's arena, as separate processes on real sockets. */
class ArenaCommandTest {
  private static Child arena(Map<String, String> environment, String option, String arguments) {
    String jar = Machine.ROOT.resolve("examples/target/laglab-examples.jar").toString();
    List<String> command =
        new ArrayList<>(
            List.of(Machine.java(), option, "-cp", jar, "dev.laglab.examples.arena.Arena"));
    command.addAll(List.of(arguments.split(" ")));
    return Child.start(environment, command);
  }

  private static Child headless(String arguments) {
    return arena(Map.of(), "-Djava.awt.headless=true", arguments);
  }

  @Test
  void botsJoinAServerAndSayGoodbye() throws InterruptedException {
    try (Child server = headless("server --listen 127.0.0.1:0")) {
      String address = server.awaitLine("Listening on (\\S+)").group(1);
      try (Child bots = headless("bots --count 2 " + address)) {
        server.awaitLine("Ping #\\d joined");
        server.awaitLine("Jitter #\\d joined");
        bots.stop();
        server.awaitLine("Ping #\\d left with \\d+ points.*");
        assertThat(bots.err()).isEmpty();
      }
    }
  }

  @Test
  void withoutADisplayItSaysSo() throws InterruptedException {
    try (Child game = headless("--bots 1")) {
      assertThat(game.awaitExit()).isEqualTo(1);
      assertThat(game.err()).startsWith("arena: there is no display").hasLineCount(1);
    }
  }

  @Test
  void theWindowTakesKeysAndItsTrafficCrossesTheProxy() throws InterruptedException {
    String xdotool = Machine.program("xdotool");
    try (Child screen =
        Child.start(Machine.program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24")) {
      Map<String, String> display = Map.of("DISPLAY", ":" + screen.awaitLine("^(\\d+)$").group(1));
      try (Child game = arena(display, "-Djava.awt.headless=false", "--bots 1")) {
        game.awaitLine("In the arena.*");
        press(display, xdotool, "mousemove", "600", "400", "click", "1");
        // The window gets the focus some time after the click, and keys before then are lost.
        await()
            .atMost(Duration.ofSeconds(30))
            .until(
                () -> {
                  press(display, xdotool, "key", "d", "p", "i", "space", "7");
                  return game.out().contains("Link: thin");
                });
        press(display, xdotool, "key", "Escape");
        assertThat(game.awaitExit()).isZero();
        assertThat(game.out()).contains("rate=64kbit").containsPattern("received [1-9]");
        assertThat(game.err()).doesNotContain("Exception");
      }
      screen.stop();
    }
  }

  private static void press(Map<String, String> display, String... command)
      throws InterruptedException {
    try (Child tool = Child.start(display, List.of(command))) {
      assertThat(tool.awaitExit()).isZero();
    }
  }
}
