package dev.laglab.netcode.replication;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;

/** A list that the game can only read, and from which the library removes in constant time. */
final class Roster<O> extends AbstractList<O> implements RandomAccess {
  private final List<O> members = new ArrayList<>();

  @Override
  public O get(int place) {
    return members.get(place);
  }

  @Override
  public int size() {
    return members.size();
  }

  /** Returns the new member's place. */
  int enrol(O member) {
    modCount++;
    members.add(member);
    return members.size() - 1;
  }

  /** Fills a place with the last member, and returns that member. */
  O vacate(int place) {
    modCount++;
    O last = members.remove(members.size() - 1);
    if (place < members.size()) {
      members.set(place, last);
    }
    return last;
  }
}
