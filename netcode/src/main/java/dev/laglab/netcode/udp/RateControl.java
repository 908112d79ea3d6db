package dev.laglab.netcode.udp;

/**
 * Finds the rate that the path carries from queueing delay and delivery rate. Random loss does not
 * lower it.
 *
 * <p>It decides once a round, which is about a round trip. If even the round's best round trip
 * shows a queue, the rate falls below what was delivered. If not, and the budget was used up, the
 * rate grows, though never far beyond what was delivered.
 */
final class RateControl {
  /** Ten packets in a round trip of 100 ms, as TCP starts. */
  static final double FIRST_RATE = 128_000;

  private static final double MIN_RATE = 2_000;
  private static final double MAX_RATE = 1e9;
  private static final long MIN_ROUND_NS = 25_000_000;
  private static final int SAMPLES_PER_ROUND = 3;

  /** The queue that a sender at its budget may cause. */
  private static final long BUSY_QUEUE_NS = 20_000_000;

  /** Below its budget, a sender is seldom the cause, and frames alone add this much noise. */
  private static final long IDLE_QUEUE_NS = 60_000_000;

  /** A delay that this many cuts in a row have not shrunk is a longer route, not a queue. */
  private static final int CUTS_TO_REBASE = 3;

  /** A bottleneck without a queue shows only as loss; below this share, loss is ignored. */
  private static final double HEAVY_LOSS = 0.15;

  private final double[] deliveryRates = new double[4];
  private double rate = FIRST_RATE;
  private boolean starting = true;
  private long baseNs = Long.MAX_VALUE;
  private long lastSampleNs;
  private long noiseNs;
  private int rounds;
  private int clearRounds;
  private int cuts;
  private boolean settling;
  private boolean wasFull;
  private long queueAtFirstCutNs;
  private double rateBeforeCuts;

  private long roundStartNs;
  private long bestNs = Long.MAX_VALUE;
  private int samples;
  private long sent;
  private long delivered;
  private long lost;
  private boolean exhausted;

  RateControl(long nowNs) {
    this.roundStartNs = nowNs;
  }

  /** Returns bytes a second, IP and UDP headers included. */
  double rate() {
    return rate;
  }

  /** Returns the most bytes to have in flight, which stops a transfer when the path goes silent. */
  double window(long ackDelayNs) {
    long roundTripNs = baseNs == Long.MAX_VALUE ? 100_000_000 : baseNs + noiseNs;
    return 2 * rate * (roundTripNs + ackDelayNs + BUSY_QUEUE_NS) / 1e9;
  }

  void onSent(int bytes, boolean budgetExhausted) {
    sent += bytes;
    exhausted |= budgetExhausted;
  }

  void onDelivered(int bytes) {
    delivered += bytes;
  }

  void onLost(int bytes) {
    lost += bytes;
  }

  void onRoundTrip(long sampleNs, int packetBytes) {
    if (baseNs != Long.MAX_VALUE) {
      noiseNs += (Math.min(Math.abs(sampleNs - lastSampleNs), baseNs) - noiseNs) / 16;
    }
    lastSampleNs = sampleNs;
    baseNs = Math.min(baseNs, sampleNs);
    // On a slow path a large packet takes long to pass, without any queue before it.
    bestNs = Math.min(bestNs, sampleNs - (long) (1e9 * packetBytes / rate));
    samples++;
  }

  /** Ends the round if it is long enough. */
  void review(long nowNs) {
    long elapsedNs = nowNs - roundStartNs;
    long roundNs = Math.max(MIN_ROUND_NS, bestNs);
    if (samples == 0 || elapsedNs < (samples < SAMPLES_PER_ROUND ? 3 * roundNs : roundNs)) {
      return;
    }
    double seconds = elapsedNs / 1e9;
    deliveryRates[rounds++ & (deliveryRates.length - 1)] = delivered / seconds;
    double usedShare = sent / seconds / rate;
    if (settling) {
      // This round's acknowledgements were for packets sent before the last cut.
      settling = false;
    } else {
      decide(delivered / seconds, usedShare, seconds);
    }
    rate = Math.max(MIN_RATE, Math.min(MAX_RATE, rate));
    wasFull = usedShare > 0.7;
    roundStartNs = nowNs;
    bestNs = Long.MAX_VALUE;
    samples = 0;
    sent = 0;
    delivered = 0;
    lost = 0;
    exhausted = false;
  }

  private void decide(double deliveryRate, double usedShare, double seconds) {
    boolean limited = exhausted && usedShare > 0.35;
    long queueNs = bestNs - baseNs;
    long allowedNs = (limited ? BUSY_QUEUE_NS : IDLE_QUEUE_NS) + 2 * noiseNs;
    if (queueNs > allowedNs) {
      cut(queueNs, deliveryRate, seconds);
      return;
    }
    cuts = 0;
    double ceiling = (starting ? 3 : 1.5) * bestDeliveryRate();
    boolean lossy = lost > HEAVY_LOSS * (lost + delivered);
    if (lossy && wasFull && usedShare > 0.7 && rate >= 1.5 * bestDeliveryRate()) {
      starting = false;
      clearRounds = 0;
      rate = 1.25 * bestDeliveryRate();
    } else if (limited) {
      // Gently near the last known limit, then faster as it proves out of date.
      double gain = starting ? 2 : Math.min(1.25, 1.02 + 0.02 * clearRounds++);
      rate = Math.max(rate, Math.min(rate * gain, ceiling));
    }
  }

  private void cut(long queueNs, double deliveryRate, double seconds) {
    if (cuts == 0 || queueNs < 0.8 * queueAtFirstCutNs) {
      cuts = 0;
      queueAtFirstCutNs = queueNs;
      rateBeforeCuts = rate;
    }
    if (cuts++ == CUTS_TO_REBASE) {
      baseNs = Math.max(baseNs, bestNs);
      rate = rateBeforeCuts;
      cuts = 0;
      return;
    }
    // Enough to drain the queue over the next few rounds.
    double drain = Math.max(0.6, Math.min(0.95, 1 - queueNs / 1e9 / (3 * seconds)));
    rate = Math.min(rate, drain * deliveryRate);
    starting = false;
    clearRounds = 0;
    settling = true;
  }

  private double bestDeliveryRate() {
    double best = 0;
    for (double each : deliveryRates) {
      best = Math.max(best, each);
    }
    return best;
  }
}
