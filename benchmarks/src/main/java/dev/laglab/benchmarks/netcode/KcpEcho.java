package dev.laglab.benchmarks.netcode;

import dev.laglab.benchmarks.Report;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.transport.TransportStats;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The test that KCP publishes: small reliable echoes over a lossy link, in virtual time. */
final class KcpEcho {
  private static final int SEEDS = 20;
  private static final int ECHOES = 1000;
  private static final long UPDATE_NS = 10_000_000;

  private final LongSummaryStatistics roundTripsNs = new LongSummaryStatistics();
  private final double wireBytes;

  private KcpEcho(int seed) {
    try (Match match = Match.virtual("delay=46ms,jitter=16ms,loss=5%,seed=" + seed, 1)) {
      Client client = match.clients.get(0);
      match.server.on(Blob.RELIABLE, Peer::send);
      client.on(Blob.RELIABLE, echo -> roundTripsNs.accept(client.nowNs() - echo.stamp));
      long bytesBefore = match.total(TransportStats::wireBytesSent);
      for (int update = 0; roundTripsNs.getCount() < ECHOES; update++) {
        match.advance(UPDATE_NS);
        if (update % 2 == 0 && update < 2 * ECHOES) {
          client.send(Blob.of(client, Blob.RELIABLE, client.nowNs(), Long.BYTES));
        }
        client.update();
        match.server.update();
      }
      wireBytes = (double) (match.total(TransportStats::wireBytesSent) - bytesBefore) / ECHOES;
    }
  }

  static void report(Report report) {
    report.heading("Netcode: KCP's test (8-byte reliable echoes, 5% loss, 30 to 62 ms each way)");
    List<KcpEcho> runs = IntStream.rangeClosed(1, SEEDS).mapToObj(KcpEcho::new).toList();
    report.atMost(
        "Mean round trip, median of 20 seeds",
        median(runs, run -> run.roundTripsNs.getAverage() / 1e6),
        "ms",
        125);
    report.atMost(
        "Longest round trip", median(runs, run -> run.roundTripsNs.getMax() / 1e6), "ms", 392);
    report.atMost(
        "Wire bytes an echo, both ways, with IP and UDP",
        median(runs, run -> run.wireBytes),
        "B",
        160);
  }

  private static double median(List<KcpEcho> runs, ToDoubleFunction<KcpEcho> figure) {
    return Report.median(runs.stream().mapToDouble(figure).toArray());
  }
}
