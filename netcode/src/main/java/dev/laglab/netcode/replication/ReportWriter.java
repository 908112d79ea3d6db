package dev.laglab.netcode.replication;

import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.internal.Lane;
import dev.laglab.netcode.wire.BitWriter;
import java.util.List;

/** Sends the state of the objects that a client owns, until the server shows the same. */
final class ReportWriter {
  private final Schema schema;
  private final Lane<Peer> lane;
  private long number;

  /** Where to go on, so that each object has its turn when the budget is short. */
  private int turn;

  ReportWriter(Schema schema, Lane<Peer> lane) {
    this.schema = schema;
    this.lane = lane;
  }

  void send(List<ClientObject> owned, Peer server) {
    int left = owned.size();
    while (left > 0) {
      BitWriter out = lane.begin();
      out.writeVarUlong(number++);
      int headerBits = out.bitLength();
      int roomBits = 8 * server.transport().maxUnreliablePayload() - 1;
      for (; left > 0 && write(out, owned.get(turn % owned.size()), roomBits); left--) {
        turn = (turn + 1) % owned.size();
      }
      if (out.bitLength() == headerBits) {
        return;
      }
      out.writeBoolean(false);
      lane.send(server);
      if (server.sendBudget() <= 0) {
        return;
      }
    }
  }

  /** Returns false if the object has news that do not fit. */
  private boolean write(BitWriter out, ClientObject object, int roomBits) {
    ObjectType type = object.type;
    if (!object.unreported
        && type.differences(type.ownerFields, object.words, object.replica.words) == 0) {
      return true;
    }
    int before = out.bitLength();
    out.writeBoolean(true);
    schema.writeType(out, schema.numberOf(type));
    out.writeVarUlong(object.id);
    out.writeVarUint(object.words[ControlField.EPOCH]);
    type.write(out, type.ownerFields, object.words);
    if (out.bitLength() > roomBits) {
      out.rewind(before);
      return false;
    }
    object.unreported = false;
    return true;
  }
}
