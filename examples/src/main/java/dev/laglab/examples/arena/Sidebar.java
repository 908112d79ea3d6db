package dev.laglab.examples.arena;

import dev.laglab.netcode.prediction.ReconcilerStats;
import dev.laglab.netcode.replication.ClientObject;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.RoundRectangle2D;
import java.util.Comparator;
import java.util.List;

/** Draws the switches, the graphs and the scores. */
final class Sidebar {
  static final int WIDTH = 250;

  private static final long SAMPLE_NS = 100_000_000;
  private static final int ROW = 27;
  private static final int SCORES = 7;

  private final ArenaClient game;
  private final LinkSwitch link;
  private final Graph roundTrip = new Graph("Round trip", "%.0f ms", Ink.BLUE, 150);
  private final Graph loss = new Graph("Loss", "%.1f %%", Ink.RED, 10);
  private final Graph corrections = new Graph("Corrections", "%.2f m", Ink.GOLD, 1);
  private long sampledNs;
  private long rollbacks;
  private double largestCorrection;

  Sidebar(ArenaClient game, LinkSwitch link) {
    this.game = game;
    this.link = link;
    this.sampledNs = game.client.nowNs();
  }

  void paint(Graphics2D g) {
    sample();
    Ink.text(g, "LagLab arena", 0, 17, Ink.TITLE, Ink.TEXT, Ink.LEFT);
    Ink.text(g, "WASD moves, the mouse aims,", 0, 39, Ink.PLAIN, Ink.MUTED, Ink.LEFT);
    Ink.text(g, "a click or Space fires. Bank the gems.", 0, 55, Ink.PLAIN, Ink.MUTED, Ink.LEFT);
    for (int i = 0; i < LinkSwitch.PROFILES.size(); i++) {
      String profile = LinkSwitch.PROFILES.get(i);
      int row = i / 2;
      key(
          g,
          "" + (i + 1),
          profile,
          profile.equals(link.profile()),
          i % 2 * WIDTH / 2.0,
          72 + row * ROW);
    }
    key(g, "P", "prediction " + (game.predicting ? "on" : "off"), game.predicting, 0, 190);
    key(
        g,
        "I",
        "interpolation " + (game.isInterpolating() ? "on" : "off"),
        game.isInterpolating(),
        0,
        190 + ROW);
    Ink.outline(g, Ink.circle(10, 200 + 2 * ROW, 7), Ink.faded(Ink.TEXT, 0.75), 1.5);
    Ink.text(g, "you, as the server last said", 28, 204 + 2 * ROW, Ink.PLAIN, Ink.MUTED, Ink.LEFT);
    roundTrip.paint(g, 280, WIDTH);
    loss.paint(g, 288 + Graph.HEIGHT, WIDTH);
    corrections.paint(g, 296 + 2 * Graph.HEIGHT, WIDTH);
    paintScores(g, 498);
    String delay =
        "The world is shown %d ms late"
            .formatted(game.ticks.renderTimeline().delayNs() / 1_000_000);
    Ink.text(g, game.world.isComplete() ? delay : "", 0, 672, Ink.PLAIN, Ink.MUTED, Ink.LEFT);
  }

  private void sample() {
    ReconcilerStats stats = game.me.stats();
    if (stats.rollbacks() != rollbacks && stats.lastCorrection() < Rules.JUMP) {
      largestCorrection = Math.max(largestCorrection, stats.lastCorrection());
    }
    rollbacks = stats.rollbacks();
    if (game.client.isReady() && game.client.nowNs() - sampledNs >= SAMPLE_NS) {
      sampledNs = Math.max(sampledNs + SAMPLE_NS, game.client.nowNs() - SAMPLE_NS);
      roundTrip.add(game.client.stats().roundTripNs() / 1e6);
      loss.add(100 * game.client.stats().loss());
      corrections.add(largestCorrection);
      largestCorrection = 0;
    }
  }

  private void paintScores(Graphics2D g, int top) {
    List<ClientObject> best =
        game.world.objects().stream()
            .filter(object -> object.type().equals(Rules.FIGHTER))
            .sorted(
                Comparator.comparing((ClientObject fighter) -> -fighter.get(Rules.SCORE))
                    .thenComparing(ClientObject::id))
            .toList();
    int y = top;
    for (int i = 0; i < best.size(); i++) {
      ClientObject fighter = best.get(i);
      if (i < SCORES || fighter.isPredicted()) {
        Font font = fighter.isPredicted() ? Ink.BOLD : Ink.PLAIN;
        Ink.fill(g, Ink.circle(10, y - 4, 5), new Color(fighter.get(Rules.COLOR)));
        Ink.text(
            g,
            fighter.isPredicted() ? "you" : fighter.get(Rules.NAME),
            28,
            y,
            font,
            Ink.TEXT,
            Ink.LEFT);
        Ink.text(g, "" + fighter.get(Rules.SCORE), WIDTH - 8, y, font, Ink.TEXT, Ink.RIGHT);
        y += 20;
      }
    }
  }

  private static void key(
      Graphics2D g, String key, String meaning, boolean on, double x, double y) {
    Ink.fill(g, new RoundRectangle2D.Double(x, y, 20, 20, 7, 7), on ? Ink.GREEN : Ink.WALL);
    Ink.text(g, key, x + 10, y + 14.5, Ink.BOLD, on ? Ink.NIGHT : Ink.TEXT, Ink.CENTRE);
    Ink.text(
        g,
        meaning,
        x + 28,
        y + 14.5,
        on ? Ink.BOLD : Ink.PLAIN,
        on ? Ink.TEXT : Ink.MUTED,
        Ink.LEFT);
  }
}
