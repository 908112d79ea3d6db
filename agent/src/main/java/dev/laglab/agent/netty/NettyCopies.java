package dev.laglab.agent.netty;

import dev.laglab.agent.bridge.NettyHook;
import dev.laglab.agent.engine.Engine;
import dev.laglab.agent.jdk.JdkSockets;
import java.util.Optional;

/** Hands each call of the bridge to the adapter for that copy of Netty. */
public final class NettyCopies extends NettyHook {
  private static final String CONTEXT = "channel.DefaultChannelPipeline$HeadContext";
  private static final String CHANNEL = "channel.AbstractChannel";

  /** By the copy's {@code AbstractChannel}. Empty for a copy that no adapter fits. */
  private final ClassValue<Optional<NettyHook>> adapters;

  private final ClassValue<Optional<NettyHook>> byUser =
      new ClassValue<>() {
        @Override
        protected Optional<NettyHook> computeValue(Class<?> type) {
          return adapterFor(type);
        }
      };

  private NettyCopies(Engine engine, JdkSockets sockets) {
    adapters =
        new ClassValue<>() {
          @Override
          protected Optional<NettyHook> computeValue(Class<?> root) {
            String prefix = root.getName().substring(0, root.getName().length() - CHANNEL.length());
            return new AdapterLoader(root.getClassLoader(), prefix).adapter(engine, sockets);
          }
        };
  }

  /** Takes the calls of the Netty hooks from now on. */
  public static void serve(Engine engine, JdkSockets sockets) {
    NettyHook.hook = new NettyCopies(engine, sockets);
  }

  private Optional<NettyHook> adapterFor(Class<?> user) {
    String name = user.getName();
    if (name.endsWith(CONTEXT)) {
      try {
        String prefix = name.substring(0, name.length() - CONTEXT.length());
        return adapters.get(Class.forName(prefix + CHANNEL, false, user.getClassLoader()));
      } catch (ClassNotFoundException notNetty) {
        return Optional.empty();
      }
    }
    Class<?> parent = user.getSuperclass();
    if (name.endsWith(CHANNEL)) {
      return adapters.get(user);
    }
    return parent == null ? Optional.empty() : adapterFor(parent);
  }

  @Override
  public void opening(Object context) {
    byUser.get(context.getClass()).ifPresent(adapter -> adapter.opening(context));
  }

  @Override
  public boolean write(Object context, Object message, Object promise) {
    Optional<NettyHook> adapter = byUser.get(context.getClass());
    return adapter.isPresent() && adapter.get().write(context, message, promise);
  }

  @Override
  public void flush(Object context) {
    Optional<NettyHook> adapter = byUser.get(context.getClass());
    if (adapter.isPresent()) {
      adapter.get().flush(context);
    }
  }

  @Override
  public boolean read(Object context, Object message) {
    Optional<NettyHook> adapter = byUser.get(context.getClass());
    return adapter.isPresent() && adapter.get().read(context, message);
  }

  @Override
  public void closing(Object channel) {
    byUser.get(channel.getClass()).ifPresent(adapter -> adapter.closing(channel));
  }
}
