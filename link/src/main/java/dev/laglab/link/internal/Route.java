package dev.laglab.link.internal;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import dev.laglab.link.internal.settings.Settings;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What the sessions of one route share: a name, settings, a seed, the time of the first datagram,
 * and totals. A host makes one, and opens a {@link Session} for each client.
 */
public final class Route {
  /** The name of the route in the agent, in the virtual network, and when given by flags. */
  public static final String DEFAULT_NAME = "default";

  private final String name;
  private final Totals up = new Totals();
  private final Totals down = new Totals();
  private final Parcels parcels = new Parcels();
  private Plan plan;
  private long epochNs = Link.NEVER;
  private long sessions;
  private boolean varied;

  /** Picks a seed at random if the settings have none. */
  public Route(String name, Settings settings) {
    this.name = name;
    // Nine digits at most: short enough to type again.
    this.plan =
        new Plan(
            this,
            seeded(settings, new SplittableRandom().nextLong(1_000_000_000)),
            Long.MIN_VALUE,
            List.of());
  }

  public Route(String name, LinkSettings settings) {
    this(name, Settings.of(settings));
  }

  private static Settings seeded(Settings settings, long fallback) {
    return settings.seed().isPresent() ? settings : settings.withSeed(fallback);
  }

  /** Opens the next session. Ordinals count from 1. */
  public <D> Session<D> open(Payloads<D> payloads) {
    return new Session<>(this, ++sessions, payloads);
  }

  /**
   * Replaces the settings from this time on, losing nothing in flight. The seed stays unless they
   * name one. A host then calls {@link Link#poll} on each link that holds datagrams, and reads its
   * {@link Link#nextDueNs} again.
   */
  public void change(Settings settings, long nowNs) {
    plan = planFor(settings, nowNs);
  }

  public String name() {
    return name;
  }

  public long seed() {
    return plan.seed();
  }

  /** Returns the settings as they were given, with the seed and the scenario. */
  public Settings settings() {
    return plan.settings();
  }

  /** Returns the settings to which the scenario, if any, has come by this time. */
  public Settings settingsAt(long nowNs) {
    return plan.frameAt(nowNs).settings();
  }

  /** Returns a sentence for each value that gave way to another, or that was set too late. */
  public List<String> notesAt(long nowNs) {
    return plan.notesAt(nowNs);
  }

  /** Tells whether the scenario has the link cut at this time. */
  public boolean isCutAt(long nowNs) {
    return plan.frameAt(nowNs).cut();
  }

  /** Returns for how long the scenario has been running; 0 until the first datagram. */
  public long scenarioElapsedNs(long nowNs) {
    return plan.elapsedNs(nowNs);
  }

  /** Returns the time of the scenario's first rebind after this one, or {@link Link#NEVER}. */
  public long nextRebindAfter(long nowNs) {
    return plan.nextRebindAfter(nowNs);
  }

  /** Returns the counts over all sessions, past and present. */
  public Totals totals(Direction direction) {
    return direction == Direction.UP ? up : down;
  }

  /** Returns how many sessions have been opened. */
  public long sessionsOpened() {
    return sessions;
  }

  /** Tells whether the settings have ever differed between times or between sessions. */
  boolean hasVaried() {
    return varied || plan.settings().timeline() != null;
  }

  Parcels parcels() {
    return parcels;
  }

  Plan plan() {
    return plan;
  }

  Plan planFor(Settings settings, long nowNs) {
    varied = true;
    List<String> missed =
        epochNs == Link.NEVER
            ? List.of()
            : MissedTimes.of(settingsAt(nowNs), settings, nowNs - epochNs);
    return new Plan(this, seeded(settings, seed()), nowNs, missed);
  }

  /** Returns the time of the first datagram, or {@link Link#NEVER} before it. */
  long epochNs() {
    return epochNs;
  }

  void sawTraffic(long nowNs) {
    if (epochNs == Link.NEVER) {
      epochNs = nowNs;
    }
  }
}
