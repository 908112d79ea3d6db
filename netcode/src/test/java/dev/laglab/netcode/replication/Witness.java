package dev.laglab.netcode.replication;

import static dev.laglab.netcode.replication.Things.A;
import static dev.laglab.netcode.replication.Things.B;
import static dev.laglab.netcode.replication.Things.RISE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Watches a client's world for what a game must never see. A, B and RISE only ever grow. */
final class Witness {
  private final ClientWorld world;
  private final Map<Long, ClientObject> added = new HashMap<>();
  private final Set<Long> destroyed = new HashSet<>();
  private final Map<Long, float[]> highest = new HashMap<>();
  int removals;

  Witness(ClientWorld world) {
    this.world = world;
    world.onAdd(
        object -> {
          require(!destroyed.contains(object.id()), "revived", object);
          require(added.put(object.id(), object) == null, "added twice", object);
          check(object);
        });
    world.onModify(this::check);
    world.onRemove(
        object -> {
          require(added.remove(object.id()) == object, "removed without an Add", object);
          require(object.children().isEmpty(), "removed before its children", object);
          if (object.wasDestroyed()) {
            destroyed.add(object.id());
          }
          removals++;
        });
  }

  void checkAll() {
    require(world.objects().size() == added.size(), "changed unannounced", "The world");
    world.objects().forEach(this::check);
  }

  private void check(ClientObject object) {
    int depth = 0;
    for (ClientObject at = object; at != null; at = at.parent()) {
      require(added.get(at.id()) == at && !at.isRemoved(), "an orphan", object);
      require(depth++ < added.size(), "in a cycle", object);
    }
    require(object.parent() == null || object.parent().children().contains(object), "lost", object);
    float[] now = {object.get(A), object.get(B), object.get(RISE)};
    float[] before = highest.put(object.id(), now);
    for (int i = 0; before != null && i < now.length; i++) {
      if (now[i] < before[i]) {
        throw new AssertionError(
            object + " went back from " + Arrays.toString(before) + " to " + Arrays.toString(now));
      }
    }
  }

  private static void require(boolean holds, String otherwise, Object object) {
    if (!holds) {
      throw new AssertionError(object + " is " + otherwise);
    }
  }
}
