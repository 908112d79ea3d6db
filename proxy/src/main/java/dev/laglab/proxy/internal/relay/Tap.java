package dev.laglab.proxy.internal.relay;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.DropCause;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;

/**
 * Sees the fate of every datagram, once it is known. It is called on the loop, so it must not
 * block, and must copy the payload's readable bytes if it wants them, without moving its indexes.
 */
public interface Tap {
  /** Sees nothing. */
  Tap NONE =
      new Tap() {
        @Override
        public void delivered(Flow flow, ByteBuf payload, long delayNs, long nowNs) {}

        @Override
        public void dropped(Flow flow, ByteBuf payload, DropCause cause, long nowNs) {}
      };

  /** One direction between the true ends. The session is 0 for a client that was refused one. */
  record Flow(
      String route,
      long session,
      Direction direction,
      InetSocketAddress client,
      InetSocketAddress server) {}

  /** The system has taken a datagram, after the delay that the link gave it. */
  void delivered(Flow flow, ByteBuf payload, long delayNs, long nowNs);

  void dropped(Flow flow, ByteBuf payload, DropCause cause, long nowNs);
}
