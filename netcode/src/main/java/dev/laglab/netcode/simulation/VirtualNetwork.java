package dev.laglab.netcode.simulation;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.transport.ClientTransport;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A server and any number of clients on one thread, in virtual time. The same seed gives the same
 * run, and gives each datagram the fate that it would have in the proxy.
 *
 * <pre>{@code
 * VirtualNetwork network = new VirtualNetwork(LinkSettings.parse("profile=bad,seed=7"));
 * Server server = Server.builder(protocol).start(network.listen());
 * Client client = Client.builder(protocol).start(network.connect());
 * network.run(Duration.ofSeconds(60), Duration.ofMillis(16), server::update, client::update);
 * }</pre>
 *
 * <p>Datagrams are stamped with their exact time of arrival, as when a session waits on its socket.
 */
@SuppressWarnings("exports") // The link module is optional: whoever uses this package requires it.
public final class VirtualNetwork {
  final Links links;
  private final VirtualPort server = new VirtualPort(this, address(0), true);
  private final List<VirtualPort> clients = new ArrayList<>();

  /** Every address that a client has had. */
  private final Map<InetSocketAddress, VirtualPort> byAddress = new HashMap<>();

  private long nowNs;
  private long reboundNs = -1;

  /** Puts a link with these settings between each client and the server. */
  public VirtualNetwork(LinkSettings settings) {
    this.links = new Links(settings);
  }

  /** Returns the server's transport, with the default settings. */
  public UdpServer listen() {
    return UdpTransport.builder().listen(server);
  }

  /** Returns a new client's transport, with the default settings. */
  public ClientTransport connect() {
    return connect(newClientPort());
  }

  /** Returns a client's transport on a port, with the default settings. */
  public ClientTransport connect(VirtualPort port) {
    return UdpTransport.builder().connect(port, serverAddress());
  }

  /** Returns the server's port, for {@link UdpTransport.Builder#listen(DatagramPort)}. */
  public VirtualPort serverPort() {
    return server;
  }

  /** Returns the address that clients dial. */
  public InetSocketAddress serverAddress() {
    return server.localAddress();
  }

  /** Returns a port for a new client, through which its link can be changed and read. */
  public VirtualPort newClientPort() {
    VirtualPort port = new VirtualPort(this, address(byAddress.size() + 1), false);
    byAddress.put(port.localAddress(), port);
    clients.add(port);
    return port;
  }

  /** Changes every link that has no settings of its own. Nothing in flight is lost. */
  public void setLink(LinkSettings settings) {
    links.change(settings, nowNs);
  }

  /** Returns the virtual time, which starts at 0. */
  public long nowNs() {
    return nowNs;
  }

  /** Moves the clock on, and delivers to the ports what falls due meanwhile. */
  public void advance(long elapsedNs) {
    if (elapsedNs < 0) {
      throw new IllegalArgumentException("Time cannot go back by " + -elapsedNs + " ns");
    }
    long targetNs = Math.addExact(nowNs, elapsedNs);
    while (true) {
      long rebindNs = links.route.nextRebindAfter(reboundNs);
      long dueNs = Math.min(links.nextDueNs(), rebindNs);
      if (dueNs > targetNs) {
        break;
      }
      nowNs = Math.max(nowNs, dueNs);
      if (dueNs == rebindNs) {
        reboundNs = rebindNs;
        clients.forEach(VirtualPort::rebind);
      }
      deliverDue();
    }
    nowNs = targetNs;
  }

  /** For a length of virtual time, advances by one frame and then runs each of the updates. */
  public void run(Duration length, Duration frame, Runnable... updates) {
    if (frame.isZero() || frame.isNegative()) {
      throw new IllegalArgumentException("A frame must take some time, not " + frame);
    }
    for (long endNs = nowNs + length.toNanos(); nowNs < endNs; ) {
      advance(Math.min(frame.toNanos(), endNs - nowNs));
      for (Runnable update : updates) {
        update.run();
      }
    }
  }

  /** Returns the seed, which was picked at random if the settings had none. */
  public long seed() {
    return links.route.seed();
  }

  /** Returns what the links have done so far, as the proxy prints it. */
  public String summary() {
    return links.summary("virtual network", nowNs);
  }

  @Nullable VirtualPort clientAt(InetSocketAddress address) {
    return byAddress.get(address);
  }

  InetSocketAddress move(VirtualPort client) {
    InetSocketAddress address = address(byAddress.size() + 1);
    byAddress.put(address, client);
    return address;
  }

  private void deliverDue() {
    for (Parcel parcel = links.poll(nowNs); parcel != null; parcel = links.poll(nowNs)) {
      VirtualPort client = Objects.requireNonNull(byAddress.get(parcel.client));
      (parcel.direction == Direction.UP ? server : client).arrive(parcel, client);
    }
  }

  /** Returns an address in 10.0.0.0/8. No real socket ever sees it. */
  private static InetSocketAddress address(int number) {
    int host = number + 1;
    try {
      return new InetSocketAddress(
          InetAddress.getByAddress(
              new byte[] {10, (byte) (host >>> 16), (byte) (host >>> 8), (byte) host}),
          7777);
    } catch (UnknownHostException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
