package dev.laglab.proxy.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laglab.link.internal.settings.Words;
import dev.laglab.proxy.internal.control.ControlClient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Show the routes and sessions of a running proxy.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class StatusCommand implements Callable<Integer> {
  private static final int SESSIONS_SHOWN = 20;

  @Mixin private ControlFlags control;

  @Option(names = "--route", paramLabel = "NAME", description = "Only this route")
  private @Nullable String route;

  @Option(names = "--json", description = "Print the API's reply")
  private boolean json;

  @Option(names = "--health", description = "Only check that the proxy is alive; needs no token")
  private boolean health;

  @Override
  public Integer call() throws IOException {
    ControlClient client = control.connect();
    JsonNode reply =
        client.get(health ? "/health" : route == null ? "/routes" : ControlClient.pathOf(route));
    if (json) {
      System.out.println(reply.toPrettyString());
    } else if (health) {
      System.out.println("ok, laglab " + Words.printable(reply.path("version").asText()));
    } else if (route == null && reply.path("routes").isEmpty()) {
      System.out.println("no routes");
    } else {
      for (JsonNode each : route == null ? reply.path("routes") : List.of(reply)) {
        show(each, client);
      }
    }
    return ExitCode.OK;
  }

  private static void show(JsonNode route, ControlClient client) throws IOException {
    StatusText.route(route);
    JsonNode page =
        client.get(
            ControlClient.pathOf(route.path("name").asText())
                + "/sessions?active="
                + SESSIONS_SHOWN);
    page.path("sessions").forEach(StatusText::session);
    long more = page.path("open").asLong() - page.path("sessions").size();
    if (more > 0) {
      System.out.println("  and " + more + " more sessions");
    }
    StatusText.remarks("warning", route.path("warnings"));
  }
}
