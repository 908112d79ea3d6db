package dev.laglab.proxy.internal.relay;

import dev.laglab.link.internal.settings.Amounts;
import dev.laglab.link.internal.settings.SettingException;
import dev.laglab.proxy.internal.io.Descriptors;
import dev.laglab.proxy.internal.io.Transport;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/**
 * What all routes of one proxy share.
 *
 * @param maxHeldBytes the cap on memory for datagrams in flight
 * @param mostSockets with this many open, new clients are refused
 * @param hintTcp whether a route without TCP listens for a first connection, to hint at the flag
 */
public record RelayOptions(
    Transport transport,
    long maxHeldBytes,
    int mostSockets,
    boolean hintTcp,
    Log log,
    Tap tap,
    Resolver resolver) {
  private static final long USUAL_MAX_HELD = 256_000_000;
  private static final long LEAST_MAX_HELD = 1000;

  /** Looks a host name up. It may block. */
  public interface Resolver {
    Resolver SYSTEM = host -> List.of(InetAddress.getAllByName(host));

    List<InetAddress> resolve(String host) throws UnknownHostException;
  }

  /** Returns the options of a quiet proxy. */
  public static RelayOptions standard(Transport transport) {
    return new RelayOptions(
        transport,
        defaultMaxHeld(),
        Descriptors.UNLIMITED,
        false,
        Log.NONE,
        Tap.NONE,
        Resolver.SYSTEM);
  }

  /** Returns 256 MB, or less in a small JVM. */
  public static long defaultMaxHeld() {
    return Math.min(USUAL_MAX_HELD, Runtime.getRuntime().maxMemory() / 3);
  }

  /** Reads a cap, and refuses one that the JVM would run out of memory before reaching. */
  public static long parseMaxHeld(String text) {
    long bytes = Amounts.parseSize(text);
    long most = Runtime.getRuntime().maxMemory() / 2 / 1_000_000 * 1_000_000;
    if (bytes < LEAST_MAX_HELD || bytes > most) {
      throw new SettingException(
          "must be from 1kB to "
              + Amounts.formatSize(most)
              + ", half of this JVM's memory; LAGLAB_JAVA_OPTS=-Xmx... raises that");
    }
    return bytes;
  }
}
