package dev.laglab.examples.demo;

import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** Asks for a {@link RecordPart}. */
final class RecordRequest extends Message {
  static final MessageType<RecordRequest> TYPE =
      MessageType.of(18, Channel.EVENTS, RecordRequest::new);

  int player;
  long firstTick;
  int ticks;

  @Override
  public void write(BitWriter out) {
    out.writeVarUint(player);
    out.writeVarUlong(firstTick);
    out.writeRanged(ticks, 0, RecordPart.MAX_TICKS);
  }

  @Override
  public void read(BitReader in) {
    player = in.readVarUint();
    firstTick = in.readVarUlong();
    ticks = in.readRanged(0, RecordPart.MAX_TICKS);
  }
}
