package dev.laglab.benchmarks.netcode;

import dev.laglab.benchmarks.Report;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.udp.UdpTransport;
import java.util.concurrent.atomic.AtomicLong;

/** Small messages received in a second, from a client's thread to a server's, on loopback. */
final class Throughput {
  static final int MESSAGE_BYTES = 32;

  private static final long WARM_UP_NS = 1_000_000_000;
  private static final long MEASURE_NS = 2_000_000_000;

  private Throughput() {}

  static void report(Report report) throws Exception {
    report.heading("Netcode: 32-byte messages received a second on loopback, beside KryoNet");
    for (boolean reliable : new boolean[] {true, false}) {
      MessageType<Blob> type = reliable ? Blob.RELIABLE : Blob.UNRELIABLE;
      String kind = reliable ? "Reliable" : "Unreliable";
      double peer = KryoNetPeer.messagesPerSecond(reliable);
      report.figure(kind + ", KryoNet over " + (reliable ? "TCP" : "UDP"), peer, "/s");
      for (int batch : new int[] {1, 100}) {
        double own = messagesPerSecond(type, batch);
        report.figure(kind + ", LagLab, " + batch + " for each update", own, "/s");
        report.figure("  against KryoNet", own / peer, "times");
      }
    }
  }

  /** Sends for a while, and returns the rate at which the count grew after warming up. */
  static double measure(Runnable send, AtomicLong received) {
    double perSecond = 0;
    for (long lengthNs : new long[] {WARM_UP_NS, MEASURE_NS}) {
      long before = received.get();
      long startNs = System.nanoTime();
      while (System.nanoTime() - startNs < lengthNs) {
        send.run();
      }
      perSecond = (received.get() - before) * 1e9 / (System.nanoTime() - startNs);
    }
    return perSecond;
  }

  private static double messagesPerSecond(MessageType<Blob> type, int batch)
      throws InterruptedException {
    try (Match match = Match.loopback(UdpTransport.builder(), 1)) {
      AtomicLong received = new AtomicLong();
      Server server = match.server;
      Client client = match.clients.get(0);
      server.on(type, (peer, blob) -> received.incrementAndGet());
      Thread serving =
          new Thread(
              () -> {
                while (!Thread.currentThread().isInterrupted()) {
                  server.update();
                  server.waitUntil(server.nowNs() + Match.FRAME_NS);
                }
              });
      serving.start();
      try {
        return measure(
            () -> {
              for (int i = 0; i < batch; i++) {
                client.send(Blob.of(client, type, i, MESSAGE_BYTES));
              }
              client.update();
            },
            received);
      } finally {
        serving.interrupt();
        serving.join();
      }
    }
  }
}
