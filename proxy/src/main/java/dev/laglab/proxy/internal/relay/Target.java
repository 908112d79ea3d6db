package dev.laglab.proxy.internal.relay;

import dev.laglab.link.internal.settings.SettingException;
import dev.laglab.link.internal.settings.Words;
import dev.laglab.proxy.internal.io.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;

/** The server's address. A name is looked up again and again, never on the loop. */
final class Target {
  private final Endpoint endpoint;
  private final RelayOptions.Resolver resolver;
  private volatile InetSocketAddress address;

  Target(Endpoint endpoint, RelayOptions.Resolver resolver) throws IOException {
    this.endpoint = endpoint;
    this.resolver = resolver;
    this.address = new InetSocketAddress(lookUp(endpoint, resolver).get(0), endpoint.port());
    if (address.getAddress().isAnyLocalAddress()) {
      throw new SettingException(
          endpoint
              + " is an address to listen on, not to send to; a server on this machine is at localhost:"
              + endpoint.port());
    }
  }

  static List<InetAddress> lookUp(Endpoint endpoint, RelayOptions.Resolver resolver)
      throws IOException {
    try {
      return (endpoint.isLiteral() ? RelayOptions.Resolver.SYSTEM : resolver)
          .resolve(endpoint.host());
    } catch (UnknownHostException e) {
      throw new IOException("cannot find the address of " + Words.quote(endpoint.host()), e);
    }
  }

  InetSocketAddress address() {
    return address;
  }

  /** Returns where the name points now: the same address as long as that is among its answers. */
  InetSocketAddress lookUpAgain() throws IOException {
    List<InetAddress> found = lookUp(endpoint, resolver);
    return found.contains(address.getAddress())
        ? address
        : new InetSocketAddress(found.get(0), endpoint.port());
  }

  void moveTo(InetSocketAddress next) {
    address = next;
  }
}
