package dev.laglab.examples.arena;

import java.awt.Canvas;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Toolkit;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import java.util.concurrent.CompletableFuture;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;

/** A person's client. The game's own thread draws each frame, since a session has one thread. */
final class Window implements AutoCloseable {
  private static final int MARGIN = 16;
  private static final double FLOOR_WIDTH = Level.WIDTH * Floor.PIXELS_PER_METRE;
  private static final double WIDTH = FLOOR_WIDTH + Sidebar.WIDTH + 3 * MARGIN;
  private static final double HEIGHT = Level.HEIGHT * Floor.PIXELS_PER_METRE + 2 * MARGIN;

  private final ArenaClient game;
  private final LinkSwitch link;
  private final Floor floor;
  private final Sidebar sidebar;
  private final Canvas canvas = new Canvas();
  private final Keys keys = new Keys(canvas);
  private final JFrame frame;
  private BufferedImage picture = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
  private volatile boolean open = true;
  private long fireUntilTick = -1;

  Window(ArenaClient game, LinkSwitch link) {
    this.game = game;
    this.link = link;
    this.floor = new Floor(game);
    this.sidebar = new Sidebar(game, link);
    this.frame = CompletableFuture.supplyAsync(this::openFrame, SwingUtilities::invokeLater).join();
    game.world.onComplete(() -> System.out.println("In the arena; Esc leaves."));
  }

  /** Plays until the window is closed. */
  void play() {
    while (open && !keys.wasStruck(KeyEvent.VK_ESCAPE)) {
      long nextFrameNs = game.client.nowNs() + Rules.TICKS.rate().timeNs(1);
      readSwitches();
      readControls();
      game.update();
      paint();
      game.client.waitUntil(nextFrameNs);
    }
  }

  @Override
  public void close() {
    SwingUtilities.invokeLater(frame::dispose);
  }

  private JFrame openFrame() {
    JFrame opened = new JFrame("LagLab arena");
    canvas.setPreferredSize(new Dimension((int) WIDTH, (int) HEIGHT));
    canvas.setBackground(Ink.NIGHT);
    canvas.setIgnoreRepaint(true);
    // On macOS a held letter would otherwise open the menu of accents.
    canvas.enableInputMethods(false);
    opened.add(canvas);
    opened.setDefaultCloseOperation(JFrame.DO_NOTHING_ON_CLOSE);
    opened.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowClosing(WindowEvent event) {
            open = false;
          }
        });
    opened.pack();
    opened.setLocationRelativeTo(null);
    opened.setVisible(true);

    canvas.requestFocus();
    return opened;
  }

  private void readSwitches() {
    for (int i = 0; i < LinkSwitch.PROFILES.size(); i++) {
      if (keys.wasStruck(KeyEvent.VK_1 + i)) {
        link.choose(LinkSwitch.PROFILES.get(i));
        System.out.println("Link: " + link.profile());
      }
    }
    game.predicting ^= keys.wasStruck(KeyEvent.VK_P);
    game.setInterpolating(game.isInterpolating() ^ keys.wasStruck(KeyEvent.VK_I));
  }

  private void readControls() {
    Controls controls = game.controls;
    controls.right = axis(KeyEvent.VK_D, KeyEvent.VK_RIGHT) - axis(KeyEvent.VK_A, KeyEvent.VK_LEFT);
    controls.down = axis(KeyEvent.VK_S, KeyEvent.VK_DOWN) - axis(KeyEvent.VK_W, KeyEvent.VK_UP);
    // A tap lasts until a tick has taken it: not every frame has one.
    if (keys.wasStruck(KeyEvent.VK_SPACE) || keys.wasStruck(Keys.CLICK)) {
      fireUntilTick = game.ticks.tick();
    }
    controls.fire =
        keys.isHeld(KeyEvent.VK_SPACE, Keys.CLICK) || game.ticks.tick() == fireUntilTick;
    double x = (keys.pointer().x / zoom() - MARGIN) / Floor.PIXELS_PER_METRE;
    double y = (keys.pointer().y / zoom() - MARGIN) / Floor.PIXELS_PER_METRE;
    controls.aim = (float) Math.atan2(y - game.shown.at.y, x - game.shown.at.x);
  }

  private int axis(int key, int otherKey) {
    return keys.isHeld(key, otherKey) ? 1 : 0;
  }

  private double zoom() {
    return Math.max(0.1, Math.min(canvas.getWidth() / WIDTH, canvas.getHeight() / HEIGHT));
  }

  private void paint() {
    Graphics screen = canvas.getGraphics();
    if (screen == null) {
      return;
    }
    double density = canvas.getGraphicsConfiguration().getDefaultTransform().getScaleX();
    int width = (int) Math.max(1, canvas.getWidth() * density);
    int height = (int) Math.max(1, canvas.getHeight() * density);
    if (picture.getWidth() != width || picture.getHeight() != height) {
      picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    }
    Graphics2D g = picture.createGraphics();
    g.scale(density, density);
    g.setColor(Ink.NIGHT);
    g.fillRect(0, 0, canvas.getWidth(), canvas.getHeight());
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    g.scale(zoom(), zoom());
    g.translate(MARGIN, MARGIN);
    floor.paint(g);
    g.translate(FLOOR_WIDTH + MARGIN, 0);
    sidebar.paint(g);
    g.dispose();
    screen.drawImage(picture, 0, 0, canvas.getWidth(), canvas.getHeight(), null);
    screen.dispose();
    Toolkit.getDefaultToolkit().sync();
  }
}
