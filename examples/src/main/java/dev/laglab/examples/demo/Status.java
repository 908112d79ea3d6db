package dev.laglab.examples.demo;

import dev.laglab.netcode.session.Delivery;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** What a client tells the server ten times a second, for the measurement alone. */
final class Status extends Message {
  static final MessageType<Status> TYPE =
      MessageType.of(17, Channel.CONTROL, Delivery.SEQUENCED, Status::new);

  long packetsSent;
  boolean wantsPushes;

  @Override
  public void write(BitWriter out) {
    out.writeVarUlong(packetsSent);
    out.writeBoolean(wantsPushes);
  }

  @Override
  public void read(BitReader in) {
    packetsSent = in.readVarUlong();
    wantsPushes = in.readBoolean();
  }
}
