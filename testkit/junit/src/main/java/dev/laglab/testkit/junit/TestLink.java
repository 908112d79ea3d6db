package dev.laglab.testkit.junit;

import dev.laglab.link.LinkSettings;
import dev.laglab.proxy.Proxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** The link of one run of a {@link LinkTest}. The proxies that it starts stop when the run ends. */
public final class TestLink {
  private final LinkSettings settings;
  private final List<Proxy> proxies = new ArrayList<>();
  private boolean ended;

  TestLink(LinkSettings settings) {
    this.settings = settings;
  }

  /** Returns this run's settings, with its seed and its scenario. */
  public LinkSettings settings() {
    return settings;
  }

  /**
   * Starts a proxy with this link on a free loopback port. A wildcard address, as a server's socket
   * often reports, stands for loopback.
   *
   * @throws IOException if the server's name cannot be found
   */
  public Proxy proxyTo(InetSocketAddress server) throws IOException {
    boolean wildcard = !server.isUnresolved() && server.getAddress().isAnyLocalAddress();
    return start(
        Proxy.to(
            wildcard
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), server.getPort())
                : server));
  }

  /**
   * Starts a proxy with this link and options of its own: {@code start(Proxy.to(server).tcp())}.
   *
   * @throws IOException if a name cannot be found or the address cannot be had
   */
  public synchronized Proxy start(Proxy.Builder options) throws IOException {
    if (ended) {
      throw new IllegalStateException("This link's test has ended; each run gets its own TestLink");
    }
    Proxy proxy = options.link(settings).start();
    proxies.add(proxy);
    return proxy;
  }

  /** Stops the proxies and returns their summaries. */
  synchronized List<String> close() {
    ended = true;
    proxies.forEach(Proxy::close);
    return proxies.stream().map(Proxy::summary).toList();
  }
}
