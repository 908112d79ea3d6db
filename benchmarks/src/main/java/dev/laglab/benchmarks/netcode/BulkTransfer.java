package dev.laglab.benchmarks.netcode;

import dev.laglab.benchmarks.Report;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.transport.SendStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A large reliable transfer, with unreliable messages beside it, in virtual time. */
final class BulkTransfer {
  private static final int SEEDS = 20;
  private static final int TOTAL_BYTES = 10_000_000;
  private static final int CHUNK_BYTES = 50_000;
  private static final double LINK_BITS_PER_SECOND = 10e6;
  private static final long ONE_WAY_NS = 50_000_000;

  private final double linkShare;
  private final double addedWaitMs;
  private int received;

  private BulkTransfer(int seed) {
    try (Match match = Match.virtual("rate=10mbit,rtt=100ms,loss=2%,seed=" + seed, 1)) {
      Server server = match.server;
      Client client = match.clients.get(0);
      Peer peer = server.peers().get(0);
      List<Double> waitsMs = new ArrayList<>();
      client.on(Blob.RELIABLE, chunk -> received += chunk.bytes);
      client.on(
          Blob.UNRELIABLE, state -> waitsMs.add((client.nowNs() - state.stamp - ONE_WAY_NS) / 1e6));
      long startNs = server.nowNs();
      for (int sent = 0; received < TOTAL_BYTES; ) {
        while (sent < TOTAL_BYTES
            && peer.send(Blob.of(server, Blob.RELIABLE, 0, CHUNK_BYTES)) == SendStatus.SENT) {
          sent += CHUNK_BYTES;
        }
        peer.send(Blob.of(server, Blob.UNRELIABLE, server.nowNs(), 64));
        server.update();
        match.advance(Match.FRAME_NS);
        client.update();
      }
      linkShare =
          100 * 8.0 * TOTAL_BYTES / ((server.nowNs() - startNs) / 1e9) / LINK_BITS_PER_SECOND;
      addedWaitMs = Report.median(waitsMs.stream().mapToDouble(Double::doubleValue).toArray());
    }
  }

  static void report(Report report) {
    report.heading("Netcode: 10 MB reliably over 10 Mbit/s, 100 ms, 2% loss, both sides at 60 Hz");
    List<BulkTransfer> runs = IntStream.rangeClosed(1, SEEDS).mapToObj(BulkTransfer::new).toList();
    double[] shares = runs.stream().mapToDouble(run -> run.linkShare).sorted().toArray();
    double[] waits = runs.stream().mapToDouble(run -> run.addedWaitMs).sorted().toArray();
    report.figure("Payload as a share of the link, median of 20 seeds", Report.median(shares), "%");
    report.atLeast("  the worst seed", shares[0], "%", 70);
    report.figure(
        "Median added wait of unreliable messages, with the frame", Report.median(waits), "ms");
    report.atMost("  the worst seed", waits[SEEDS - 1], "ms", 50);
  }
}
