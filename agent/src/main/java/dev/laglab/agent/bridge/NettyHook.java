package dev.laglab.agent.bridge;

/** The head of a Netty pipeline. A true result means that the agent has taken the message. */
@SuppressWarnings("NullAway.Init") // The field is set before any advice is in place.
public abstract class NettyHook {
  public static volatile NettyHook hook;

  /** The channel is about to bind or connect. */
  public abstract void opening(Object context);

  public abstract boolean write(Object context, Object message, Object promise);

  public abstract void flush(Object context);

  public abstract boolean read(Object context, Object message);

  /** A native datagram channel is about to close its descriptor. */
  public abstract void closing(Object channel);
}
