package dev.laglab.examples.arena;

import dev.laglab.netcode.udp.UdpTransport;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Runs a part of the game on a thread of its own, until it is closed. */
final class Loop implements AutoCloseable {
  private final Thread thread;
  private volatile boolean running = true;

  /** Each call of the frame must wait for its next, and the end runs on the same thread. */
  Loop(String name, Runnable frame, Runnable end) {
    thread =
        new Thread(
            () -> {
              try {
                while (running) {
                  frame.run();
                }
              } finally {
                end.run();
              }
            },
            name);
    thread.start();
  }

  static Loop ofBots(InetSocketAddress server, int count) {
    List<Bot> bots = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Bot bot = new Bot(UdpTransport.connect(server.getHostString(), server.getPort()), i);
      bots.add(bot);
    }
    Runnable frame =
        () -> {
          bots.forEach(Bot::update);
          LockSupport.parkNanos(Rules.TICKS.rate().timeNs(1));
        };
    return new Loop("arena bots", frame, () -> bots.forEach(bot -> bot.game.close()));
  }

  /** Waits until the process is told to stop, and lets the loop say goodbye first. */
  void runUntilStopped() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    join();
  }

  @Override
  public void close() {
    running = false;
    join();
  }

  private void join() {
    try {
      thread.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
