package dev.laglab.examples.demo;

import dev.laglab.netcode.session.Delivery;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.util.Arrays;

/** The state after a tick: the receiver's own body, and the positions of a few other players. */
final class Snapshot extends Message {
  /** Not sequenced: one that was overtaken is still of use to an interpolator. */
  static final MessageType<Snapshot> TYPE =
      MessageType.of(16, Channel.SNAPSHOT, Delivery.UNRELIABLE, Snapshot::new);

  static final int MAX_OTHERS = 8;

  long tick;
  final Body own = new Body();
  int others;
  final int[] ids = new int[MAX_OTHERS];
  final Body[] bodies = new Body[MAX_OTHERS];

  /**
   * With the receiver's own count, this tells how many packets the link dropped on the way down.
   */
  long packetsSent;

  /** The client's last {@link Status#packetsSent}, less what the server had received by then. */
  long packetsMissingUp;

  Snapshot() {
    Arrays.setAll(bodies, i -> new Body());
  }

  @Override
  public void write(BitWriter out) {
    out.writeVarUlong(tick);
    out.writeVarUlong(packetsSent);
    out.writeVarLong(packetsMissingUp);
    own.write(out);
    out.writeRanged(others, 0, MAX_OTHERS);
    for (int i = 0; i < others; i++) {
      out.writeVarUint(ids[i]);
      bodies[i].writePosition(out);
    }
  }

  @Override
  public void read(BitReader in) {
    tick = in.readVarUlong();
    packetsSent = in.readVarUlong();
    packetsMissingUp = in.readVarLong();
    own.read(in);
    others = in.readRanged(0, MAX_OTHERS);
    for (int i = 0; i < others; i++) {
      ids[i] = in.readVarUint();
      bodies[i].readPosition(in);
    }
  }
}
