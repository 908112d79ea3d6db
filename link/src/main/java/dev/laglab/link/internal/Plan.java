package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.settings.Conditions;
import dev.laglab.link.internal.settings.Settings;
import dev.laglab.link.internal.settings.Timeline;
import java.util.List;
import java.util.stream.Stream;

/** Settings in force since some time: a route's, or one session's own. */
final class Plan {
  private final Route route;
  private final Settings settings;
  private final long sinceNs;
  private final Timeline.Frame steady;
  private final List<String> missed;

  /** {@code sinceNs} is {@link Long#MIN_VALUE} for settings that were there from the start. */
  Plan(Route route, Settings settings, long sinceNs, List<String> missed) {
    this.missed = missed;
    this.route = route;
    this.settings = settings;
    this.sinceNs = sinceNs;
    this.steady = new Timeline.Frame(settings, false);
  }

  static Conditions conditions(Settings settings, Direction direction) {
    return direction == Direction.UP ? settings.up() : settings.down();
  }

  Settings settings() {
    return settings;
  }

  long sinceNs() {
    return sinceNs;
  }

  long seed() {
    return settings.seed().orElseThrow();
  }

  Timeline.Frame frameAt(long nowNs) {
    Timeline timeline = settings.timeline();
    return timeline == null ? steady : timeline.frameAt(elapsedNs(nowNs));
  }

  List<String> notesAt(long nowNs) {
    return Stream.concat(frameAt(nowNs).settings().notes().stream(), missed.stream()).toList();
  }

  long nextChangeAfter(long nowNs) {
    Timeline timeline = settings.timeline();
    return timeline == null ? Link.NEVER : absolute(timeline.nextChangeAfter(elapsedNs(nowNs)));
  }

  long nextRebindAfter(long nowNs) {
    Timeline timeline = settings.timeline();
    return timeline == null
        ? Link.NEVER
        : absolute(timeline.nextRebindAfter(nowNs < startNs() ? -1 : nowNs - startNs()));
  }

  /** A scenario starts when it is set, but not before the route's first datagram. */
  private long startNs() {
    return Math.max(sinceNs, route.epochNs());
  }

  long elapsedNs(long nowNs) {
    return nowNs < startNs() ? 0 : nowNs - startNs();
  }

  private long absolute(long elapsedNs) {
    return elapsedNs == Link.NEVER || startNs() == Link.NEVER ? Link.NEVER : startNs() + elapsedNs;
  }
}
