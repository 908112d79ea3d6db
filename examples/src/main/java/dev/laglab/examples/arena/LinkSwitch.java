package dev.laglab.examples.arena;

import dev.laglab.link.LinkSettings;
import dev.laglab.proxy.Proxy;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

/** The proxy between the window's client and the server, and the profiles on the number keys. */
final class LinkSwitch implements AutoCloseable {
  static final List<String> PROFILES =
      List.of("clean", "cable", "gate", "stress", "bad", "congested", "thin", "satellite");

  private final Proxy proxy;
  private String profile;

  LinkSwitch(InetSocketAddress server, String profile) throws IOException {
    this.proxy = Proxy.to(server).link(LinkSettings.profile(profile)).start();
    this.profile = profile;
  }

  InetSocketAddress address() {
    return proxy.address();
  }

  String profile() {
    return profile;
  }

  void choose(String name) {
    proxy.setLink(LinkSettings.profile(name));
    profile = name;
  }

  @Override
  public void close() {
    proxy.close();
    System.out.println(proxy.summary());
  }
}
