package dev.laglab.proxy.internal.relay;

import dev.laglab.link.internal.Route;
import dev.laglab.link.internal.settings.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A route's warnings. Each kind is logged at most every ten seconds, and kept for the summary. */
final class Warnings {
  private static final long REPEAT_NS = TimeUnit.SECONDS.toNanos(10);
  private static final Set<Kind> IN_THE_COUNTS =
      Set.of(Kind.LATE, Kind.KERNEL_DROPS, Kind.NO_ANSWER);

  private final Log log;
  private final String prefix;
  private final Map<Kind, String> latest = new EnumMap<>(Kind.class);
  private final Map<Kind, Long> loggedNs = new EnumMap<>(Kind.class);

  enum Kind {
    SESSION_CAP,
    NO_SOCKET,
    MEMORY_CAP,
    KERNEL_DROPS,
    SEND_ERROR,
    READ_ERROR,
    LATE,
    STRANGER,
    TARGET_NAME,
    NO_ANSWER,
    TCP_FAILED,
    TCP_CUT_SHORT,
    HINT_TCP,
    HINT_FOLLOW_PORT,
    HINT_SOURCE_PER_CLIENT
  }

  Warnings(Log log, String route) {
    this.log = log;
    this.prefix = route.equals(Route.DEFAULT_NAME) ? "" : "route " + Words.printable(route) + ": ";
  }

  void warn(Kind kind, Supplier<String> text) {
    long nowNs = System.nanoTime();
    Long lastNs = loggedNs.get(kind);
    if (lastNs == null || nowNs - lastNs >= REPEAT_NS) {
      String line = Words.printable(text.get());
      loggedNs.put(kind, nowNs);
      latest.put(kind, line);
      log.warning(prefix + line);
    }
  }

  boolean hasWarned(Kind kind) {
    return latest.containsKey(kind);
  }

  void event(String line) {
    log.event(prefix + line);
  }

  /** Returns the latest of each kind, but for those that the link's own report covers. */
  List<String> forSummary() {
    return latest.entrySet().stream()
        .filter(entry -> !IN_THE_COUNTS.contains(entry.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }
}
