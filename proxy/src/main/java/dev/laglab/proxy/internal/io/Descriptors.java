package dev.laglab.proxy.internal.io;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * The process's limit on file descriptors. Clients must not take the last ones: the control port,
 * name lookups, the kernel's drop counts and the JDK itself open files while the relay runs.
 */
public final class Descriptors {
  public static final int UNLIMITED = Integer.MAX_VALUE;
  public static final String ADVICE = "raise the limit on file descriptors (ulimit -n)";
  private static final int RESERVE = 32;

  private Descriptors() {}

  /** Returns how many sockets a relay that starts now may fill with clients. */
  public static int forRelay() {
    // Windows has no such limit, and a trimmed runtime may have no means to tell it.
    if (ModuleLayer.boot().findModule("jdk.management").isPresent()
        && ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
        && system.getMaxFileDescriptorCount() > 0) {
      long free = system.getMaxFileDescriptorCount() - system.getOpenFileDescriptorCount();
      return (int) Math.min(UNLIMITED, free - Math.min(RESERVE, free / 2));
    }
    return UNLIMITED;
  }
}
