package dev.laglab.examples.arena;

import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import dev.laglab.netcode.wire.Quantizer;

/** The event of a shot, from the muzzle to what it struck. */
final class Shot extends Message {
  static final MessageType<Shot> TYPE = MessageType.of(16, Channel.EVENTS, Shot::new);

  private static final Quantizer PLACES = Quantizer.of(0, 63, 1.0 / 16);

  long shooterId;
  long victimId;
  float endX;
  float endY;

  @Override
  public void write(BitWriter out) {
    out.writeVarUlong(shooterId);
    out.writeVarUlong(victimId);
    PLACES.write(out, endX);
    PLACES.write(out, endY);
  }

  @Override
  public void read(BitReader in) {
    shooterId = in.readVarUlong();
    victimId = in.readVarUlong();
    endX = PLACES.read(in);
    endY = PLACES.read(in);
  }
}
