package dev.laglab.proxy.internal.io;

import dev.laglab.link.internal.settings.Amounts;
import dev.laglab.link.internal.settings.SettingException;
import dev.laglab.link.internal.settings.Words;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host, by name or address, and a port, as the user wrote them. */
public record Endpoint(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?:\\[([0-9A-Fa-f:.]+(?:%[\\w.-]+)?)]:|([\\p{L}\\p{N}_.-]{1,253}):|:?)([^:\\[\\]]*)");

  /** Reads {@code [HOST:]PORT}. The host is 127.0.0.1 unless given, and port 0 picks a free one. */
  public static Endpoint parseListen(String text) {
    return parse(text, "[HOST:]PORT", 0);
  }

  /** Reads {@code HOST:PORT}. A port alone is on 127.0.0.1. */
  public static Endpoint parseTarget(String text) {
    return parse(text, "HOST:PORT", 1);
  }

  private static Endpoint parse(String text, String form, int lowestPort) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches() || !parts.group(3).matches("-?\\d+")) {
      throw new SettingException(
          Words.quote(text) + " is not " + form + ", such as localhost:7777 or [::1]:7777");
    }
    String host =
        parts.group(1) != null
            ? parts.group(1)
            : Objects.requireNonNullElse(parts.group(2), "127.0.0.1");
    try {
      return new Endpoint(host, (int) Amounts.parseWhole(parts.group(3), lowestPort, 65_535));
    } catch (SettingException e) {
      throw e.at("port");
    }
  }

  public static Endpoint of(InetSocketAddress address) {
    return new Endpoint(
        address.isUnresolved()
            ? address.getHostString()
            : NetUtil.toAddressString(address.getAddress()),
        address.getPort());
  }

  /** Tells an address from a name that has to be looked up. */
  public boolean isLiteral() {
    return NetUtil.isValidIpV4Address(host) || NetUtil.isValidIpV6Address(host);
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
