package dev.laglab.examples.demo;

import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** A stretch of the server's record of one player, exact to the quantum. */
final class RecordPart extends Message {
  static final MessageType<RecordPart> TYPE = MessageType.of(19, Channel.EVENTS, RecordPart::new);
  static final int MAX_TICKS = 3600;

  int player;
  long firstTick;
  List<TickRecord> ticks = List.of();

  /** Codes a coordinate as its change of speed, which usually takes one byte. */
  private static final class Axis {
    private int position;
    private int speed;

    void write(BitWriter out, double value) {
      int next = Body.POSITION.encode(value);
      out.writeVarInt(next - position - speed);
      speed = next - position;
      position = next;
    }

    double read(BitReader in) {
      speed += in.readVarInt();
      position += speed;
      return Body.POSITION.decode(position);
    }
  }

  @Override
  public void write(BitWriter out) {
    out.writeVarUint(player);
    out.writeVarUlong(firstTick);
    out.writeRanged(ticks.size(), 0, MAX_TICKS);
    Axis x = new Axis();
    Axis y = new Axis();
    for (TickRecord tick : ticks) {
      x.write(out, tick.point().x());
      y.write(out, tick.point().y());
      out.writeBoolean(tick.pushed());
      out.writeBoolean(tick.repeated());
      out.writeBoolean(tick.silent());
      out.writeBoolean(tick.lateInputs() > 0);
      if (tick.lateInputs() > 0) {
        out.writeVarUint(tick.lateInputs());
      }
    }
  }

  @Override
  public void read(BitReader in) {
    player = in.readVarUint();
    firstTick = in.readVarUlong();
    ticks = new ArrayList<>();
    Axis x = new Axis();
    Axis y = new Axis();
    for (int left = in.readRanged(0, MAX_TICKS); left > 0; left--) {
      ticks.add(
          new TickRecord(
              new Point(x.read(in), y.read(in)),
              in.readBoolean(),
              in.readBoolean(),
              in.readBoolean(),
              in.readBoolean() ? in.readVarUint() : 0));
    }
  }
}
