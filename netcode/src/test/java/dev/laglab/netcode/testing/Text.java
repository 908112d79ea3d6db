package dev.laglab.netcode.testing;

import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Session;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** A message of one number and one string. */
public final class Text extends Message {
  public static final MessageType<Text> EVENT = MessageType.of(16, Channel.EVENTS, Text::new);
  public static final MessageType<Text> CONTROL = MessageType.of(17, Channel.CONTROL, Text::new);
  public static final MessageType<Text> INPUT = MessageType.of(18, Channel.INPUT, Text::new);
  public static final MessageType<Text> SNAPSHOT = MessageType.of(19, Channel.SNAPSHOT, Text::new);
  public static final Protocol PROTOCOL = Protocol.of("test", 1, EVENT, CONTROL, INPUT, SNAPSHOT);

  public int number;
  public String text = "";

  public static Text of(Session session, MessageType<Text> type, int number, String text) {
    Text message = session.create(type);
    message.number = number;
    message.text = text;
    return message;
  }

  public static Text of(Session session, MessageType<Text> type, String text) {
    return of(session, type, 0, text);
  }

  @Override
  public void write(BitWriter out) {
    out.writeVarUint(number);
    out.writeString(text, 4 << 20);
  }

  @Override
  public void read(BitReader in) {
    number = in.readVarUint();
    text = in.readString(4 << 20);
  }
}
