package dev.laglab.benchmarks.prediction;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laglab.benchmarks.Report;
import dev.laglab.benchmarks.Suite;
import dev.laglab.examples.demo.Demo;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The demo's figures on {@code gate}, in real and in virtual time. */
public final class PredictionSuite implements Suite {
  @Override
  public void run(Report report) throws IOException {
    report.heading("Prediction on gate, no pushes: real time through the proxy, 3 seeds");
    print(report, new Runs(3, "--no-pushes"));
    report.heading("Prediction on gate, no pushes: virtual time, 100 seeds");
    print(report, new Runs(100, "--no-pushes --virtual"));

    report.heading("Prediction on gate, with pushes: virtual time, 100 seeds");
    Runs pushed = new Runs(100, "--virtual");
    report.atMost("Clients that failed", pushed.failed, "", 0);
    report.figure("Unreconciled error, mean", pushed.of("unreconciled_mean_mm").getAverage(), "mm");
    report.figure("Reconciled error, mean", pushed.of("reconciled_mean_mm").getAverage(), "mm");
    ToDoubleFunction<JsonNode> ratio =
        run ->
            run.path("reconciled_mean_mm").asDouble() / run.path("unreconciled_mean_mm").asDouble();
    report.atMost("Reconciled over unreconciled, worst client", pushed.of(ratio).getMax(), "", 0.1);
    report.figure("Slowest recovery from a push", pushed.of("recovery_max_ms").getMax(), "ms");

    report.heading("Prediction: a server and a client on the virtual network");
    new TickAllocation().measure(report);
  }

  private static void print(Report report, Runs runs) {
    report.atMost("Clients that failed", runs.failed, "", 0);
    report.atLeast("Median RTT, lowest client", runs.of("rtt_median_ms").getMin(), "ms", 95);
    report.atMost("Median RTT, highest client", runs.of("rtt_median_ms").getMax(), "ms", 105);
    report.atMost("Inputs repeated in 10 s, mean", runs.of("inputs_repeated").getAverage(), "", 1);
    report.atMost("Clock lead, mean", runs.of("lead_ticks").getAverage(), "ticks", 5.5);
    report.atMost("Reconciled error, mean", runs.of("reconciled_mean_mm").getAverage(), "mm", 0.1);
    DoubleSummaryStatistics worst = runs.of("reconciled_max_mm");
    report.atMost("Reconciled error, a client's max, mean", worst.getAverage(), "mm", 1.4);
    report.atMost("Reconciled error, max of all clients", worst.getMax(), "mm", 1.4);
    double held = runs.of("remote_held").getSum();
    double extrapolated = runs.of("remote_extrapolated").getSum();
    double rest = runs.of("remote_interpolated").getSum() + runs.of("remote_exact").getSum();
    report.atMost("Remote samples held", held, "", 0);
    double share = 100 * extrapolated / (held + extrapolated + rest);
    report.atMost("Remote samples extrapolated", share, "%", 0.1);
    report.figure("View delay, mean", runs.of("view_delay_mean_ms").getAverage(), "ms");
    report.atMost("View delay, max", runs.of("view_delay_max_ms").getMax(), "ms", 130);
    report.figure("Wire bytes up", runs.of("wire_bytes_up_per_s").getAverage(), "B/s");
    report.figure("Wire bytes down", runs.of("wire_bytes_down_per_s").getAverage(), "B/s");
  }

  /** The figures of both clients, for each seed from 1. */
  private static final class Runs {
    int failed;
    private final List<JsonNode> figures = new ArrayList<>();

    Runs(int seeds, String flags) throws IOException {
      ObjectMapper json = new ObjectMapper();
      for (int seed = 1; seed <= seeds; seed++) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String arguments = flags + " --profile gate --quiet --json - --seed " + seed;
        Demo.run(new PrintWriter(out), new PrintWriter(err), arguments.split(" ", -1));
        if (out.toString().isEmpty()) {
          throw new IOException("The demo did not run: " + err);
        }
        for (JsonNode client : json.readTree(out.toString()).path("clients")) {
          failed += client.path("failures").isEmpty() ? 0 : 1;
          figures.add(client.path("figures"));
        }
      }
    }

    DoubleSummaryStatistics of(String key) {
      return of(client -> client.path(key).asDouble(Double.NaN));
    }

    DoubleSummaryStatistics of(ToDoubleFunction<JsonNode> figure) {
      return figures.stream().mapToDouble(figure).summaryStatistics();
    }
  }
}
