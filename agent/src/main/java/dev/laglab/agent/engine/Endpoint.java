package dev.laglab.agent.engine;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.Route;
import dev.laglab.link.internal.Session;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sessions of one socket of the application. Guarded by the engine. */
public final class Endpoint {
  /** Beyond this, the session that has been silent longest ends; what it holds still arrives. */
  static final int MOST_SESSIONS = 16_384;

  private record Lanes(Lane out, Lane in) {}

  private final Map<InetSocketAddress, Lanes> sessions = new LinkedHashMap<>(4, 0.75f, true);
  private @Nullable Route route;
  private Direction sends = Direction.UP;

  /** Datagrams that the application has sent and that have yet to leave. */
  int unsent;

  /** The last send that was left to the caller, in case it fails. */
  @Nullable Lane passedLane;

  int passedSize;

  /** The first send to meet a {@code PortUnreachableException} was not the application's. */
  volatile boolean owesUnreachable;

  /** Makes one for a socket. It serves one engine. */
  public Endpoint() {}

  /** Throws the error that a held datagram met, which the socket would have kept for this call. */
  public void throwIfUnreachable() throws PortUnreachableException {
    if (owesUnreachable) {
      owesUnreachable = false;
      throw new PortUnreachableException();
    }
  }

  boolean knows(InetSocketAddress remote) {
    return sessions.containsKey(remote);
  }

  Lane lane(
      Route current,
      Direction direction,
      HeldMemory memory,
      InetSocketAddress remote,
      boolean inbound) {
    if (route != current || sends != direction) {
      sessions.clear();
      route = current;
      sends = direction;
    }
    Lanes lanes = sessions.get(remote);
    if (lanes == null) {
      if (sessions.size() >= MOST_SESSIONS) {
        sessions.remove(sessions.keySet().iterator().next());
      }
      Session<Datagram> session = current.open(memory);
      lanes =
          new Lanes(
              new Lane(this, session.link(sends), false),
              new Lane(this, session.link(sends.opposite()), true));
      sessions.put(remote, lanes);
    }
    return inbound ? lanes.in : lanes.out;
  }

  List<Lane> lanes() {
    List<Lane> all = new ArrayList<>();
    for (Lanes lanes : sessions.values()) {
      all.add(lanes.out);
      all.add(lanes.in);
    }
    return all;
  }
}
