package dev.laglab.netcode.udp;

import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** Finds a connection by its id without boxing. The ids are random, and chosen by this side. */
final class ConnectionTable {
  private final @Nullable Connection[] slots;

  ConnectionTable(int capacity) {
    this.slots = new Connection[Integer.highestOneBit(capacity) * 4];
  }

  /** Returns an id whose slot is free. At least half of them are. */
  int freeId(SecureRandom random) {
    int id = random.nextInt();
    while (slots[slot(id)] != null) {
      id = random.nextInt();
    }
    return id;
  }

  @Nullable Connection find(int id) {
    Connection connection = slots[slot(id)];
    return connection != null && connection.id == id ? connection : null;
  }

  void add(Connection connection) {
    slots[slot(connection.id)] = connection;
  }

  void remove(Connection connection) {
    slots[slot(connection.id)] = null;
  }

  private int slot(int id) {
    return id & (slots.length - 1);
  }
}
