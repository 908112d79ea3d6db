package dev.laglab.examples.arena;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;

/** The colours, fonts and strokes of the window. */
final class Ink {
  static final Color NIGHT = new Color(0x0B1020);
  static final Color FLOOR = new Color(0x121A30);
  static final Color PANEL = new Color(0x18223D);
  static final Color WALL = new Color(0x33426E);
  static final Color TEXT = new Color(0xE8EDFB);
  static final Color MUTED = new Color(0x93A0C4);
  static final Color BLUE = new Color(0x4CC9F0);
  static final Color GREEN = new Color(0x5EE6A8);
  static final Color GOLD = new Color(0xFFD166);
  static final Color RED = new Color(0xFF6B6B);
  static final Color VIOLET = new Color(0xB794F6);
  static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  static final Font BOLD = PLAIN.deriveFont(Font.BOLD);
  static final Font TITLE = BOLD.deriveFont(19f);

  /** The share of a text's width that lies left of its x. */
  static final double LEFT = 0;

  static final double CENTRE = 0.5;
  static final double RIGHT = 1;

  private Ink() {}

  static Color faded(Color color, double opacity) {
    int alpha = (int) (255 * Math.max(0, Math.min(1, opacity)));
    return new Color(color.getRed(), color.getGreen(), color.getBlue(), alpha);
  }

  static Shape circle(double x, double y, double radius) {
    return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  static void fill(Graphics2D g, Shape shape, Color color) {
    g.setColor(color);
    g.fill(shape);
  }

  static void outline(Graphics2D g, Shape shape, Color color, double width) {
    g.setColor(color);
    g.setStroke(new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    g.draw(shape);
  }

  static void text(
      Graphics2D g, String text, double x, double y, Font font, Color color, double align) {
    g.setFont(font);
    g.setColor(color);
    g.drawString(text, (float) (x - align * g.getFontMetrics().stringWidth(text)), (float) y);
  }
}
