package dev.laglab.examples.demo;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A mistake on the command line, and the checks that find one. */
final class Usage extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final Pattern ADDRESS = Pattern.compile("(?:([^:]+|\\[.+]):)?(\\d{1,5})");

  Usage(String message) {
    super(message);
  }

  static void requireRange(String flag, int value, int min, int max) {
    if (value < min || value > max) {
      throw new Usage(flag + " must be " + min + " to " + max + ", not " + value);
    }
  }

  /** Reads {@code [HOST:]PORT}, without looking the host up. */
  static InetSocketAddress address(String flag, String text, int lowestPort) {
    Matcher parts = ADDRESS.matcher(text.strip());
    if (!parts.matches()) {
      throw new Usage(flag + " must be [HOST:]PORT, such as localhost:7777 or [::1]:7777");
    }
    int port = Integer.parseInt(parts.group(2));
    requireRange("the port of " + flag, port, lowestPort, 65_535);
    return InetSocketAddress.createUnresolved(
        parts.group(1) == null ? "127.0.0.1" : parts.group(1), port);
  }
}
