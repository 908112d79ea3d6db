package dev.laglab.agent.engine;

import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Link;
import dev.laglab.link.internal.Route;
import dev.laglab.link.internal.RouteReport;
import dev.laglab.link.internal.settings.Durations;
import dev.laglab.link.internal.settings.Settings;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Passes the datagrams of all sockets through one route. Any thread may call it. Its monitor guards
 * the link model, and is never held during a call to a socket.
 */
public final class Engine {
  /** How long a close, or the JVM's exit, waits for what the application has sent. */
  static final long LINGER_NS = 2 * Durations.SECOND;

  /** The link model takes times that are not negative, which {@code nanoTime} does not promise. */
  private static final long ORIGIN_NS = System.nanoTime();

  private final HeldMemory memory = new HeldMemory();
  private final Timetable timetable = new Timetable();
  private final AtomicLong otherPorts = new AtomicLong();
  private final AtomicLong unsendable = new AtomicLong();
  private volatile @Nullable Policy policy;
  private @Nullable Route route;
  private @Nullable Dispatcher dispatcher;
  private @Nullable Thread thread;

  /** When the dispatcher will next look by itself. */
  private long wakeNs = Link.NEVER;

  private boolean exiting;

  /** Makes an engine that is off. */
  public Engine() {}

  /** Turns impairment on, or changes it without loss. Returns the settings with their seed. */
  public synchronized Settings configure(Policy next, Settings settings) {
    if (route == null || policy == null) {
      route = new Route(Route.DEFAULT_NAME, settings);
      otherPorts.set(0);
      unsendable.set(0);
    } else {
      route.change(settings, nowNs());
      timetable.pollAll(nowNs());
    }
    memory.setCap(next.maxHeldBytes());
    policy = next;
    if (dispatcher == null) {
      dispatcher = new Dispatcher(this);
      thread = Threads.start("link", dispatcher);
    }
    LockSupport.unpark(thread);
    return route.settings();
  }

  /** Lets new datagrams pass; those held still arrive. Returns the report, unless it was off. */
  public synchronized @Nullable RouteReport turnOff() {
    Policy last = policy;
    policy = null;
    if (last == null || route == null) {
      return null;
    }
    return Reports.of(RouteReport.of(route, nowNs()), last, otherPorts.get(), unsendable.get());
  }

  /** Waits for what has been sent so far, counts what is left, and ends the engine for good. */
  public synchronized @Nullable RouteReport exit() {
    // Without the agent, the JVM would be gone before its daemon threads sent any more.
    exiting = true;
    linger(null, timetable.lanes());
    for (Lane lane : timetable.lanes()) {
      if (!lane.inbound) {
        timetable.clear(lane);
      }
    }
    if (dispatcher != null) {
      dispatcher.stop();
      LockSupport.unpark(thread);
    }
    return turnOff();
  }

  /**
   * Waits for what a socket has sent, and counts what is left. Call it before the socket closes.
   */
  public synchronized void close(Endpoint endpoint) {
    linger(endpoint, endpoint.lanes());
    for (Lane lane : endpoint.lanes()) {
      timetable.clear(lane);
    }
    notifyAll();
  }

  public boolean isOn() {
    return policy != null;
  }

  public boolean impairsReceives() {
    Policy current = policy;
    return current != null && current.receive();
  }

  /** Tells whether a datagram between these ports is to be offered. Ask once for each. */
  public boolean covers(int localPort, int remotePort) {
    Policy current = policy;
    if (current == null) {
      return false;
    }
    boolean covered = current.ports().cover(localPort, remotePort);
    if (!covered) {
      otherPorts.incrementAndGet();
    }
    return covered;
  }

  /** Tells whether the socket has a session with this address. */
  public synchronized boolean knows(Endpoint endpoint, InetSocketAddress remote) {
    return endpoint.knows(remote);
  }

  /** Counts a send that is left to the system, for the application to see it refused. */
  public void countUnsendable() {
    unsendable.incrementAndGet();
  }

  /**
   * Offers a datagram that the application sends. The buffer is not changed, nor kept.
   *
   * @param mayPass whether the caller can send it itself, if the link does nothing to it
   */
  public Verdict send(
      Endpoint endpoint,
      ByteBuffer bytes,
      InetSocketAddress remote,
      Outlet outlet,
      boolean mayPass,
      long atNs) {
    return offer(endpoint, false, new Datagram(bytes, remote, outlet), mayPass, atNs);
  }

  /**
   * Offers a datagram that has come in for the application. The buffer is not changed, nor kept.
   */
  public Verdict receive(
      Endpoint endpoint, ByteBuffer bytes, InetSocketAddress remote, Outlet outlet) {
    return offer(endpoint, true, new Datagram(bytes, remote, outlet), true, nowNs());
  }

  /** Corrects the counts when the system did not take the socket's last send that passed. */
  public synchronized void passFailed(Endpoint endpoint) {
    if (endpoint.passedLane != null) {
      endpoint.passedLane.link.sendFailed(endpoint.passedSize, DropCause.SEND_ERROR);
      endpoint.passedLane = null;
    }
  }

  public static long nowNs() {
    return System.nanoTime() - ORIGIN_NS;
  }

  private synchronized Verdict offer(
      Endpoint endpoint, boolean inbound, Datagram datagram, boolean mayPass, long atNs) {
    Policy current = policy;
    if (exiting) {
      return Verdict.DROPPED;
    }
    if (current == null || route == null) {
      return Verdict.PASS;
    }
    Lane lane = endpoint.lane(route, current.sends(), memory, datagram.remote, inbound);
    Link<Datagram> link = lane.link;
    if (!memory.reserve(datagram.size)) {
      link.refuse(datagram.size, DropCause.MEMORY_CAP, atNs);
      return Verdict.DROPPED;
    }
    int before = link.inFlight();
    link.offer(datagram, datagram.size, atNs);
    int added = link.inFlight() - before;
    boolean alone = lane.undelivered == 0 && added == 1 && !datagram.dropped;
    if (mayPass && alone && datagram.isBorrowed() && link.poll(atNs) != null) {
      memory.release(datagram.size);
      if (!inbound) {
        endpoint.passedLane = lane;
        endpoint.passedSize = datagram.size;
      }
      return Verdict.PASS;
    }
    if (!datagram.dropped) {
      datagram.own();
    }
    timetable.count(lane, added);
    timetable.update(lane);
    if (timetable.nextDueNs() < wakeNs) {
      wakeNs = timetable.nextDueNs();
      LockSupport.unpark(thread);
    }
    return added > 0 ? Verdict.HELD : Verdict.DROPPED;
  }

  synchronized Dispatcher.@Nullable Due takeDue() {
    long nowNs = nowNs();
    for (Lane lane = timetable.peekDue(nowNs); lane != null; lane = timetable.peekDue(nowNs)) {
      Datagram datagram = lane.link.poll(nowNs);
      timetable.update(lane);
      if (datagram != null) {
        return new Dispatcher.Due(lane, datagram);
      }
    }
    return null;
  }

  synchronized long nextWakeNs() {
    wakeNs = timetable.nextDueNs();
    return wakeNs;
  }

  synchronized void settle(Dispatcher.Due due, @Nullable DropCause failure) {
    memory.release(due.datagram().size);
    if (failure != null) {
      due.lane().link.sendFailed(due.datagram().size, failure);
    }
    if (timetable.count(due.lane(), -1)) {
      notifyAll();
    }
  }

  /** Waits for the sends of one socket, or of all, unless none of them could leave in time. */
  private void linger(@Nullable Endpoint endpoint, List<Lane> lanes) {
    long deadlineNs = nowNs() + LINGER_NS;
    int hopeless = 0;
    for (Lane lane : lanes) {
      hopeless += !lane.inbound && lane.link.nextDueNs() > deadlineNs ? lane.link.inFlight() : 0;
    }
    boolean interrupted = Thread.interrupted();
    while ((endpoint == null ? timetable.unsent() : endpoint.unsent) > hopeless
        && nowNs() < deadlineNs) {
      try {
        TimeUnit.NANOSECONDS.timedWait(this, deadlineNs - nowNs());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
