package dev.laglab.it.agent.app;

import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.MulticastSocket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/**
 * Has numbered datagrams echoed in every style at once. For each it prints which came back, and the
 * shortest round trip. Takes the echo port, and the names of Netty transports.
 */
public final class Styles {
  public static final int DATAGRAMS = 10;

  /** More styles at once could overflow the echo server's buffer, where that is small. */
  private static final Semaphore TURNS = new Semaphore(24);

  private Styles() {}

  public static void main(String[] arguments) throws Exception {
    InetSocketAddress server = Manners.loopback(Integer.parseInt(arguments[0]));
    Map<String, Wire.Opener> styles = jdkStyles();
    Map<String, Future<String>> results = new TreeMap<>();
    ExecutorService platform = Executors.newCachedThreadPool();
    if (Runtime.version().feature() >= 21) {
      var virtual =
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      styles.forEach(
          (name, style) ->
              results.put("virtual " + name, virtual.submit(() -> run(style, server))));
    }
    List<String> transports = List.of(arguments).subList(1, arguments.length);
    for (String transport : transports) {
      styles.put("netty " + transport, to -> Transports.open(transport, to, false));
      styles.put("netty connected " + transport, to -> Transports.open(transport, to, true));
    }
    styles.forEach((name, style) -> results.put(name, platform.submit(() -> run(style, server))));
    platform.shutdown();
    for (Map.Entry<String, Future<String>> result : results.entrySet()) {
      System.out.println(result.getKey() + "|" + result.getValue().get());
    }
  }

  private static Map<String, Wire.Opener> jdkStyles() {
    Map<String, Wire.Opener> styles = new TreeMap<>();
    for (boolean flag : new boolean[] {false, true}) {
      for (ChannelWire.Call call : ChannelWire.Call.values()) {
        for (ChannelWire.Wait wait : ChannelWire.Wait.values()) {
          styles.put(
              "channel " + call + " " + wait + " direct=" + flag,
              to -> new ChannelWire(to, call, wait, flag));
        }
      }
      styles.put(
          "socket connected=" + flag, to -> SocketWire.of(new DatagramSocket(), to, flag, 0));
      styles.put(
          "timed socket connected=" + flag,
          to -> SocketWire.of(new DatagramSocket(), to, flag, 80_000));
      styles.put(
          "multicast socket connected=" + flag,
          to -> SocketWire.of(new MulticastSocket(), to, flag, 0));
      styles.put(
          "channel's socket connected=" + flag,
          to -> SocketWire.of(DatagramChannel.open().socket(), to, flag, 0));
    }
    return styles;
  }

  private static String run(Wire.Opener style, InetSocketAddress server) throws Exception {
    TURNS.acquire();
    try (Wire wire = style.open(server)) {
      for (int number = 1; number <= DATAGRAMS; number++) {
        wire.send(ByteBuffer.allocate(12).putInt(number).putLong(System.nanoTime()).array());
      }
      List<Integer> numbers = new ArrayList<>();
      long shortestNs = Long.MAX_VALUE;
      while (!numbers.contains(DATAGRAMS)) {
        ByteBuffer echo = ByteBuffer.wrap(wire.receive());
        numbers.add(echo.getInt());
        shortestNs = Math.min(shortestNs, System.nanoTime() - echo.getLong());
      }
      return numbers + "|" + shortestNs / 1_000_000;
    } catch (Exception | AssertionError e) {
      e.printStackTrace();
      return e + "|0";
    } finally {
      TURNS.release();
    }
  }
}
