package dev.laglab.it.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.udp.DatagramPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QuickStartTest {
  private static final Path SOURCE =
      Machine.ROOT.resolve("examples/src/main/java/dev/laglab/examples/quickstart/Chat.java");

  @Test
  void theGuideShowsTheCodeThatIsCompiled() throws IOException {
    String source = Files.readString(SOURCE);

    assertThat(Files.readString(Machine.ROOT.resolve("docs/netcode.md")))
        .contains("```java\n" + source.substring(source.indexOf("/**")) + "```");
  }

  @Test
  void itRunsOnTheNetcodeModuleAlone() throws Exception {
    int port;
    try (DatagramPort probe = DatagramPort.bind(new InetSocketAddress("127.0.0.1", 0))) {
      port = probe.localAddress().getPort();
    }
    try (Child server = chat("" + port);
        Child ada = chat("" + port, "Ada")) {
      assertThat(ada.awaitLine("^Hello from (.*)").group(1)).isEqualTo("Ada");
      assertThat(server.awaitLine("^(.*) joined").group(1)).isEqualTo("Ada");
    }
  }

  private static Child chat(String... arguments) throws Exception {
    Path netcode =
        Path.of(Server.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> command =
        new ArrayList<>(
            List.of(
                Machine.java(),
                "--module-path=" + netcode,
                "--add-modules=dev.laglab.netcode",
                "--class-path=" + Machine.ROOT.resolve("examples/target/classes"),
                "dev.laglab.examples.quickstart.Chat"));
    command.addAll(List.of(arguments));
    return Child.start(Map.of(), command);
  }
}
