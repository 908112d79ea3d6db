package dev.laglab.netcode.simulation;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import dev.laglab.link.internal.Counts;
import dev.laglab.link.internal.DropCause;
import dev.laglab.netcode.udp.Datagram;
import dev.laglab.netcode.udp.DatagramPort;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A socket on a {@link VirtualNetwork}. A client's port has a link of its own to the server. A
 * closed port discards what arrives until it is given to a new transport, as after a restart.
 */
@SuppressWarnings("exports") // The link module is optional: whoever uses this package requires it.
public final class VirtualPort implements DatagramPort {
  /** The datagrams that can wait to be received, as in a socket's buffer. */
  private static final int MAX_WAITING = 65_536;

  private final VirtualNetwork network;
  private final boolean isServer;
  private final ArrayDeque<Parcel> waiting = new ArrayDeque<>();
  private InetSocketAddress address;
  private Links.@Nullable Pair pair;
  private @Nullable LinkSettings ownSettings;
  private boolean closed;

  VirtualPort(VirtualNetwork network, InetSocketAddress address, boolean isServer) {
    this.network = network;
    this.address = address;
    this.isServer = isServer;
  }

  /** Gives this client's link its own settings, from now on. Nothing in flight is lost. */
  public void setLink(LinkSettings settings) {
    changeLink(Objects.requireNonNull(settings, "settings"));
  }

  /** Returns this client's link to the settings of the network. */
  public void resetLink() {
    changeLink(null);
  }

  /** Moves this client to a new address, as a NAT does. What is sent to the old one is lost. */
  public void rebind() {
    requireClient();
    address = network.move(this);
  }

  /** Returns the number of datagrams that entered this client's link in a direction. */
  public long received(Direction direction) {
    requireClient();
    return pair == null ? 0 : pair.counts(direction).received();
  }

  /** Returns the number of datagrams that this client's link dropped in a direction. */
  public long dropped(Direction direction) {
    requireClient();
    Counts counts = pair == null ? null : pair.counts(direction);
    return counts == null ? 0 : counts.dropped(true) + counts.dropped(false);
  }

  @Override
  public boolean send(byte[] data, int length, InetSocketAddress to) {
    closed = false;
    if (isServer) {
      VirtualPort client = network.clientAt(to);
      if (client != null) {
        client.pair().offer(Direction.DOWN, data, length, to, nowNs());
      }
    } else if (to.equals(network.serverAddress())) {
      pair().offer(Direction.UP, data, length, address, nowNs());
    }
    return true;
  }

  @Override
  public boolean receive(Datagram into) {
    closed = false;
    network.advance(0);
    Parcel parcel = waiting.poll();
    if (parcel == null) {
      return false;
    }
    into.set(
        parcel.data,
        parcel.length,
        isServer ? parcel.client : network.serverAddress(),
        parcel.dueNs);
    network.links.parcels.give(parcel);
    return true;
  }

  /** Returns false at once: only {@link VirtualNetwork#advance} moves the clock. */
  @Override
  public boolean await(long deadlineNs) {
    return false;
  }

  @Override
  public long nowNs() {
    return network.nowNs();
  }

  @Override
  public InetSocketAddress localAddress() {
    return address;
  }

  @Override
  public void close() {
    closed = true;
    waiting.forEach(network.links.parcels::give);
    waiting.clear();
  }

  /** Takes a parcel off the link of {@code client}, which may be this port. */
  void arrive(Parcel parcel, VirtualPort client) {
    boolean gone = closed || (!isServer && !parcel.client.equals(address));
    if (gone || waiting.size() == MAX_WAITING) {
      client.pair().failed(parcel, gone ? DropCause.CLOSED : DropCause.MEMORY_CAP);
      network.links.parcels.give(parcel);
    } else {
      waiting.add(parcel);
    }
  }

  /** Opens the links at the first datagram, which numbers the sessions as the proxy does. */
  private Links.Pair pair() {
    if (pair == null) {
      pair = network.links.open();
      if (ownSettings != null) {
        pair.change(ownSettings, nowNs());
      }
    }
    return pair;
  }

  private void changeLink(@Nullable LinkSettings settings) {
    requireClient();
    ownSettings = settings;
    if (pair != null) {
      pair.change(settings, nowNs());
    }
  }

  private void requireClient() {
    if (isServer) {
      throw new IllegalStateException("The server has no link of its own; use a client's port");
    }
  }
}
