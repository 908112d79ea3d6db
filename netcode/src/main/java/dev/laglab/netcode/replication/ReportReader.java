package dev.laglab.netcode.replication;

import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.wire.BitReader;
import java.util.HashMap;
import java.util.Map;

/** Takes the state that clients send of the objects that they own. */
final class ReportReader {
  Validator validator = (owner, object, reported) -> true;
  private final Stock stock;
  private final Map<ObjectType, Values> buffers = new HashMap<>();

  ReportReader(Stock stock) {
    this.stock = stock;
  }

  void read(ClientView view, BitReader in) {
    long number = WorldWire.readCounter(in);
    while (in.readBoolean()) {
      ObjectType type = stock.schema.readType(in);
      Watch watch = view.outbox.watches.get(WorldWire.readCounter(in));
      int epoch = in.readVarUint();
      Values reported = bufferFor(type);
      type.read(in, type.ownerFields, reported.words, reported.scratch);
      if (watch != null
          && number > watch.lastReport
          && isHeeded(view, watch.object(), type, epoch)) {
        watch.lastReport = number;
        take(view.peer, watch.object(), reported);
      }
    }
    in.expectEnd();
  }

  private static boolean isHeeded(
      ClientView view, ServerObject object, ObjectType type, int epoch) {
    return !object.removed
        && object.owner == view
        && object.isClientOwned()
        && object.type == type
        && object.words[ControlField.EPOCH] == epoch;
  }

  private void take(Peer owner, ServerObject object, Values reported) {
    ObjectType type = object.type;
    long changed = type.differences(type.ownerFields, reported.words, object.words);
    if (changed == 0) {
      return;
    }
    type.copy(type.all & ~type.ownerFields, object.words, reported.words);
    reported.wrote(type.all);
    if (isAccepted(owner, object, reported)) {
      type.copy(changed, reported.words, object.words);
      object.wrote(changed);
      object.mark(changed);
    } else {
      object.overrule();
    }
  }

  private boolean isAccepted(Peer owner, ServerObject object, Values reported) {
    stock.locked = true;
    try {
      return validator.accepts(owner, object, reported);
    } catch (RuntimeException | Error thrown) {
      stock.layers.report("The validator, on " + object + ",", thrown);
      return false;
    } finally {
      stock.locked = false;
    }
  }

  private Values bufferFor(ObjectType type) {
    Values buffer = buffers.get(type);
    if (buffer == null) {
      buffer = new Values(type, stock.tree.scratch);
      buffers.put(type, buffer);
    }
    return buffer;
  }
}
