package dev.laglab.netcode.prediction;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.prediction.Dot.Nudge;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Delivery;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.simulation.VirtualNetwork;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * A server and one player in virtual time. The player also watches their own dot as others would.
 * Running it allocates nothing, and every frame checks that no clock has gone back.
 */
final class DotGame {
  static final TickSettings<Nudge> TICKS = TickSettings.of(60, Nudge::new).withSnapshotEvery(2);
  static final MessageType<Snapshot> SNAPSHOT =
      MessageType.of(16, Channel.SNAPSHOT, Delivery.UNRELIABLE, Snapshot::new);
  static final Protocol PROTOCOL = Protocol.of("dots", 1, SNAPSHOT);

  static final class Snapshot extends Message {
    long tick;
    final Dot dot = new Dot();

    @Override
    public void write(BitWriter out) {
      out.writeVarUlong(tick);
      out.writeVarInt((int) dot.x);
    }

    @Override
    public void read(BitReader in) {
      tick = in.readVarUlong();
      dot.x = in.readVarInt();
    }
  }

  final VirtualNetwork network;
  final Client client;
  final TickClient<Nudge> ticks;
  final Reconciler<Dot, Nudge> me;
  final Interpolator<Dot> view;
  final Dot truth = new Dot();
  final List<String> errors = new ArrayList<>();
  Server server;
  TickServer<Nudge> serverTicks;
  History<Dot> history;

  /** The client's frames a second; 0 wakes it for each tick. */
  int fps;

  long clientDueNs;
  long serverDueNs;
  Runnable afterInput = () -> {};
  Runnable afterServerTick = () -> {};

  // Measured against the server's real clock.
  DoubleSummaryStatistics leadMs;
  DoubleSummaryStatistics viewDelayMs;
  DoubleSummaryStatistics syncErrorMs;

  private final TickSettings<Nudge> settings;
  private final Nudge nudge = new Nudge();
  private final Dot shown = new Dot();
  private final long[] latest = new long[3];

  DotGame(String link) {
    this(link, TICKS, TICKS, 0);
  }

  DotGame(String link, TickSettings<Nudge> onServer, TickSettings<Nudge> onClient, int driftPpm) {
    settings = onServer;
    network = new VirtualNetwork(LinkSettings.parse(link));
    startServer();
    client =
        Client.builder(PROTOCOL)
            .autoReconnect(true)
            .start(new DriftingTransport(network.connect(), driftPpm));
    ticks = new TickClient<>(client, onClient);
    me = new Reconciler<>(onClient.rate(), Dot::new, Nudge::new, Dot::step);
    view = new Interpolator<>(onClient.rate(), Dot::new);
    client.onError(fault -> errors.add(fault + ": " + fault.getCause()));
    client.onReady(
        () -> {
          me.reset();
          view.reset();
          Arrays.fill(latest, Long.MIN_VALUE);
        });
    client.on(
        SNAPSHOT,
        snapshot -> {
          me.correct(snapshot.tick, snapshot.dot);
          view.add(snapshot.tick, snapshot.dot);
        });
    measureAfresh();
  }

  void startServer() {
    server = Server.builder(PROTOCOL).start(network.listen());
    server.onError(fault -> errors.add(fault.toString()));
    serverTicks = new TickServer<>(server, settings);
    history = new History<>(settings, Dot::new);
  }

  void measureAfresh() {
    leadMs = new DoubleSummaryStatistics();
    viewDelayMs = new DoubleSummaryStatistics();
    syncErrorMs = new DoubleSummaryStatistics();
  }

  Peer peer() {
    return server.peers().get(0);
  }

  InputStats inputs() {
    return serverTicks.stats(peer());
  }

  void setLink(String link) {
    network.setLink(LinkSettings.parse(link));
  }

  DotGame run(double seconds) {
    long endNs = network.nowNs() + (long) (seconds * 1e9);
    for (long dueNs; (dueNs = Math.min(serverDueNs, clientDueNs)) <= endNs; ) {
      network.advance(Math.max(0, dueNs - network.nowNs()));
      if (dueNs == serverDueNs) {
        serverFrame();
      } else {
        clientFrame();
      }
    }
    network.advance(endNs - network.nowNs());
    return this;
  }

  private void serverFrame() {
    server.update();
    while (serverTicks.next()) {
      if (server.peers().isEmpty()) {
        continue;
      }
      truth.step(serverTicks.input(peer()), serverTicks.tick());
      afterServerTick.run();
      if (serverTicks.isSnapshotTick()) {
        history.record(serverTicks.tick(), truth);
        Snapshot snapshot = server.create(SNAPSHOT);
        snapshot.tick = serverTicks.tick();
        snapshot.dot.set(truth);
        peer().send(snapshot);
      }
    }
    server.flush();
    serverDueNs = serverTicks.nextDueNs();
  }

  private void clientFrame() {
    client.update();
    while (ticks.next()) {
      // Each differs from the one before, so that every repeat is a misprediction.
      nudge.by = ticks.tick() * 7 % 31 - 15;
      me.predict(ticks.tick(), ticks.submit(nudge));
      afterInput.run();
    }
    client.flush();
    if (ticks.isRunning()) {
      draw();
    }
    long waitNs = fps > 0 ? 1_000_000_000L / fps : ticks.nextDueNs() - client.nowNs();
    clientDueNs = network.nowNs() + waitNs;
  }

  private void draw() {
    me.show(ticks.blend(), shown);
    view.sample(ticks.viewTick(), shown);
    double tickMs = 1000.0 / settings.rate().perSecond();
    double trueMs = server.serverTimeNs() / 1e6;
    leadMs.accept((ticks.tick() + ticks.blend()) * tickMs - trueMs);
    viewDelayMs.accept(trueMs - ticks.viewTick() * tickMs);
    syncErrorMs.accept(Math.abs(client.serverTimeNs() / 1e6 - trueMs));
    forwards(0, client.serverTimeNs());
    forwards(1, (long) ((ticks.tick() + ticks.blend()) * 1e6));
    forwards(2, (long) (ticks.viewTick() * 1e6));
  }

  private void forwards(int clock, long value) {
    if (value < latest[clock]) {
      throw new AssertionError("Clock " + clock + " went from " + latest[clock] + " to " + value);
    }
    latest[clock] = value;
  }
}
