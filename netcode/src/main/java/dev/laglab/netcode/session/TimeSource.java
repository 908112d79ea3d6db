package dev.laglab.netcode.session;

import dev.laglab.netcode.session.internal.Lane;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.WireFormatException;

/** The server's side of time sync: its clock, and the answers to pings. */
final class TimeSource {
  static final int LANE = 4;

  /** About 35 years in microseconds: sums of such times cannot overflow. */
  private static final int TIME_BITS = 50;

  private final Router router;
  private final Lane<Peer> lane;
  private final long startNs;

  TimeSource(Router router) {
    this.router = router;
    this.startNs = router.transport.nowNs();
    this.lane = router.unreliable(LANE, "time sync", Channel.CONTROL, this::onPing);
  }

  static long readTime(BitReader in) {
    long micros = in.readVarUlong();
    if (micros >>> TIME_BITS != 0) {
      throw new WireFormatException("a time is longer than " + TIME_BITS + " bits");
    }
    return micros * 1000;
  }

  long timeNs() {
    return router.transport.nowNs() - startNs;
  }

  private void onPing(Peer peer, BitReader in, long arrivalNs) {
    long ping = in.readVarUlong();
    in.expectEnd();
    BitWriter out = lane.begin();
    out.writeVarUlong(ping);
    out.writeVarUlong(Math.max(0, arrivalNs - startNs) / 1000);
    out.writeVarUlong(Math.max(0, router.transport.nowNs() - arrivalNs) / 1000);
    lane.send(peer);
  }
}
