package dev.laglab.netcode.simulation;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import dev.laglab.link.internal.DropCause;
import dev.laglab.netcode.udp.Datagram;
import dev.laglab.netcode.udp.DatagramPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A real socket behind a simulated link, inside the game's own process. It degrades both
 * directions, so use it on one side only.
 *
 * <pre>{@code
 * UdpTransport.builder()
 *     .wrapPort(port -> DegradedPort.onClient(port, LinkSettings.fromEnvironment()))
 *     .connect("localhost", 7777);
 * }</pre>
 *
 * <p>It starts no thread, so a delayed datagram leaves when the session next updates or waits. A
 * game that sleeps between frames adds up to a frame, which {@link #summary} reports as lateness.
 */
@SuppressWarnings("exports") // The link module is optional: whoever uses this package requires it.
public final class DegradedPort implements DatagramPort {
  /** Beyond this many remote addresses, the one that has been quiet the longest is forgotten. */
  private static final int MAX_REMOTES = 8192;

  private static final int MAX_READS_PER_RECEIVE = 4096;
  private static final long CLOSE_PATIENCE_NS = 2_000_000_000;

  private final DatagramPort port;
  private final Direction outward;
  private final Direction inward;
  private final Links links;
  private final Map<InetSocketAddress, Links.Pair> remotes = new LinkedHashMap<>(16, 0.75f, true);
  private final ArrayDeque<Parcel> arrived = new ArrayDeque<>();
  private final Datagram datagram = new Datagram(1 << 16);

  private DegradedPort(DatagramPort port, LinkSettings settings, Direction outward) {
    this.port = port;
    this.outward = outward;
    this.inward = outward == Direction.UP ? Direction.DOWN : Direction.UP;
    this.links = new Links(settings);
    if (!settings.toMap().equals(LinkSettings.clean().toMap())) {
      System.getLogger("dev.laglab.netcode")
          .log(System.Logger.Level.INFO, "Degrading a socket: " + links.route.settings());
    }
  }

  /** Degrades a client's port: what it sends goes up. The settings and seed are logged. */
  public static DegradedPort onClient(DatagramPort port, LinkSettings settings) {
    return new DegradedPort(port, settings, Direction.UP);
  }

  /** Degrades a server's port, with a link for each client: what it sends goes down. */
  public static DegradedPort onServer(DatagramPort port, LinkSettings settings) {
    return new DegradedPort(port, settings, Direction.DOWN);
  }

  /** Changes the link from now on. Nothing in flight is lost. */
  public void setLink(LinkSettings settings) {
    links.change(settings, nowNs());
  }

  /** Returns the seed, which was picked at random if the settings had none. */
  public long seed() {
    return links.route.seed();
  }

  /** Returns what the link has done so far, as the proxy prints it. */
  public String summary() {
    return links.summary("degraded port", nowNs());
  }

  @Override
  public boolean send(byte[] data, int length, InetSocketAddress to) {
    pair(to).offer(outward, data, length, to, nowNs());
    release();
    return true;
  }

  @Override
  public boolean receive(Datagram into) throws IOException {
    release();
    for (int i = 0; i < MAX_READS_PER_RECEIVE && arrived.isEmpty() && port.receive(datagram); i++) {
      pair(datagram.from())
          .offer(inward, datagram.data(), datagram.length(), datagram.from(), nowNs());
      release();
    }
    Parcel parcel = arrived.poll();
    if (parcel == null) {
      return false;
    }
    into.set(parcel.data, parcel.length, parcel.client, parcel.dueNs);
    links.parcels.give(parcel);
    return true;
  }

  @Override
  public boolean await(long deadlineNs) {
    return port.await(arrived.isEmpty() ? Math.min(deadlineNs, links.nextDueNs()) : nowNs());
  }

  @Override
  public long nowNs() {
    return port.nowNs();
  }

  @Override
  public InetSocketAddress localAddress() {
    return port.localAddress();
  }

  /** Waits for up to 2 s for the datagrams that are still on their way out. */
  @Override
  public void close() {
    long deadlineNs = nowNs() + CLOSE_PATIENCE_NS;
    try (port) {
      while (links.route.totals(outward).inFlight() > 0
          && nowNs() < deadlineNs
          && await(deadlineNs)) {
        receive(datagram);
      }
    } catch (IOException broken) {
      // The rest is lost, as it would be on a socket that fails.
    }
  }

  /** Sends or queues what has come out of the links. */
  private void release() {
    for (Parcel parcel = links.poll(nowNs()); parcel != null; parcel = links.poll(nowNs())) {
      if (parcel.direction == inward) {
        arrived.add(parcel);
        continue;
      }
      if (!trySend(parcel)) {
        pair(parcel.client).failed(parcel, DropCause.SEND_ERROR);
      }
      links.parcels.give(parcel);
    }
  }

  private boolean trySend(Parcel parcel) {
    try {
      return port.send(parcel.data, parcel.length, parcel.client);
    } catch (IOException refused) {
      return false;
    }
  }

  private Links.Pair pair(InetSocketAddress remote) {
    Links.Pair pair = remotes.get(remote);
    if (pair == null) {
      if (remotes.size() == MAX_REMOTES) {
        Iterator<Links.Pair> quietest = remotes.values().iterator();
        quietest.next().close();
        quietest.remove();
      }
      pair = links.open();
      remotes.put(remote, pair);
    }
    return pair;
  }
}
