package dev.laglab.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.net.SocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Opens the JDK to the agent's own class loader, and defines the bridge classes inside it. */
public final class Bridge {
  /** The names that the build gives them. Class literals would load them too soon. */
  private static final List<String> CLASSES =
      List.of("LagLabSendHook", "LagLabReceiveHook", "LagLabNettyHook");

  private Bridge() {}

  /** Call it once, before any class that uses the bridge is loaded. */
  public static void build(Instrumentation instrumentation)
      throws IOException, IllegalAccessException {
    Set<Module> agent = Set.of(Bridge.class.getModule());
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of(
            "java.lang",
            agent,
            "java.net",
            agent,
            "java.nio.channels.spi",
            agent,
            "sun.nio.ch",
            agent),
        Set.of(),
        Map.of());
    MethodHandles.Lookup inside =
        MethodHandles.privateLookupIn(SocketAddress.class, MethodHandles.lookup());
    for (String name : CLASSES) {
      try (InputStream bytes = Bridge.class.getResourceAsStream("/java/net/" + name + ".class")) {
        inside.defineClass(Objects.requireNonNull(bytes, name).readAllBytes());
      }
    }
  }
}
