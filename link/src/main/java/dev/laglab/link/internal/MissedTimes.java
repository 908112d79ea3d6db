package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.settings.Conditions;
import dev.laglab.link.internal.settings.Durations;
import dev.laglab.link.internal.settings.Settings;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the times that a live change sets too late, so that they are not ignored in silence. */
final class MissedTimes {
  private MissedTimes() {}

  /** Returns a sentence for each; {@code ageNs} is the time since the route's first datagram. */
  static List<String> of(Settings before, Settings after, long ageNs) {
    Set<String> missed = new LinkedHashSet<>();
    for (Direction direction : Direction.values()) {
      Conditions was = Plan.conditions(before, direction);
      Conditions now = Plan.conditions(after, direction);
      if (!now.outages.equals(was.outages) && now.outages.areOverAt(ageNs)) {
        missed.add("outage " + now.outages);
      }
      if (now.startAfterNs != was.startAfterNs
          && now.startAfterNs > 0
          && now.startAfterNs <= ageNs) {
        missed.add("start-after " + Durations.format(now.startAfterNs));
      }
    }
    return missed.stream()
        .map(
            setting ->
                setting
                    + " is already over: it counts from the route's first datagram, "
                    + ageNs / Durations.SECOND
                    + " s before this change; a scenario counts from its start")
        .toList();
  }
}
