package dev.laglab.proxy.internal.cli;

import dev.laglab.link.internal.Route;
import dev.laglab.link.internal.settings.Durations;
import dev.laglab.link.internal.settings.SettingException;
import dev.laglab.link.internal.settings.Settings;
import dev.laglab.proxy.internal.io.Endpoint;
import dev.laglab.proxy.internal.options.Flags;
import dev.laglab.proxy.internal.relay.RouteSpec;
import dev.laglab.proxy.internal.relay.RouteSpec.Feature;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a route. */
final class RouteFlags {
  @Option(
      names = "--listen",
      paramLabel = "[HOST:]PORT",
      description = "Where clients send; on 127.0.0.1 unless a host is given. Port 0 picks one.")
  private @Nullable String listen;

  @Option(names = "--to", paramLabel = "HOST:PORT", description = "The server")
  private @Nullable String to;

  @Option(
      names = "--tcp",
      description = "Also relay TCP on the same port, with the link's delay, rate and outages")
  private boolean tcp;

  @Option(
      names = "--follow-port",
      description = "Follow a server that answers from another port, as TFTP does")
  private boolean followPort;

  @Option(
      names = "--source-per-client",
      description = "Give each client its own 127.x address, for a server that caps players by IP")
  private boolean sourcePerClient;

  @Option(
      names = "--idle-timeout",
      paramLabel = "TIME",
      description = "Close a session after this much silence (default 5min)")
  private @Nullable String idleTimeout;

  @Option(
      names = "--max-sessions",
      paramLabel = "COUNT",
      description = "Refuse clients beyond this many (default 10000)")
  private @Nullable String maxSessions;

  RouteSpec toSpec(Settings settings) {
    Set<Feature> features = new HashSet<>();
    Map.of(
            Feature.TCP,
            Flags.isOn("tcp", tcp),
            Feature.FOLLOW_PORT,
            Flags.isOn("follow-port", followPort),
            Feature.SOURCE_PER_CLIENT,
            Flags.isOn("source-per-client", sourcePerClient))
        .forEach(
            (feature, on) -> {
              if (on) {
                features.add(feature);
              }
            });
    return new RouteSpec(
        Route.DEFAULT_NAME,
        Flags.read("listen", listen, Endpoint::parseListen).orElseThrow(() -> missing("--listen")),
        Flags.read("to", to, Endpoint::parseTarget).orElseThrow(() -> missing("--to")),
        settings,
        RouteSpec.ClientSettings.NONE,
        features,
        Flags.read("idle-timeout", idleTimeout, Durations::parse)
            .orElse(RouteSpec.DEFAULT_IDLE_TIMEOUT_NS),
        Flags.read("max-sessions", maxSessions, RouteSpec::parseMaxSessions)
            .orElse(RouteSpec.DEFAULT_MAX_SESSIONS));
  }

  private static SettingException missing(String flag) {
    return new SettingException(
        flag
            + " is missing; for example: laglab proxy --listen 9000 --to localhost:7777 --profile gate");
  }
}
