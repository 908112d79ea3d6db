package dev.laglab.agent.engine;

import dev.laglab.link.internal.Agenda;
import dev.laglab.link.internal.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lanes that hold datagrams, in order of time, and how many each socket has yet to send. */
final class Timetable {
  private final Agenda<Lane> agenda = new Agenda<>();
  private int unsent;

  /** Counts datagrams into or out of a lane. Returns whether that left its socket with none. */
  boolean count(Lane lane, int datagrams) {
    lane.undelivered += datagrams;
    if (lane.inbound) {
      return false;
    }
    unsent += datagrams;
    lane.endpoint.unsent += datagrams;
    return lane.endpoint.unsent == 0;
  }

  int unsent() {
    return unsent;
  }

  void update(Lane lane) {
    agenda.set(lane, lane.link.nextDueNs());
  }

  long nextDueNs() {
    return agenda.nextDueNs();
  }

  @Nullable Lane peekDue(long nowNs) {
    return agenda.peekDue(nowNs);
  }

  /** Has every lane polled now, as a change of settings calls for. */
  void pollAll(long nowNs) {
    for (Lane lane : lanes()) {
      agenda.set(lane, nowNs);
    }
  }

  /** Drops what a lane holds, counted as closed. */
  void clear(Lane lane) {
    count(lane, -lane.link.inFlight());
    lane.link.clear();
    update(lane);
  }

  List<Lane> lanes() {
    List<Lane> lanes = new ArrayList<>();
    for (Lane lane = peekDue(Link.NEVER); lane != null; lane = peekDue(Link.NEVER)) {
      agenda.set(lane, Link.NEVER);
      lanes.add(lane);
    }
    for (Lane lane : lanes) {
      update(lane);
    }
    return lanes;
  }
}
