package dev.laglab.proxy.internal.relay;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Link;
import dev.laglab.link.internal.Payloads;
import dev.laglab.link.internal.settings.Amounts;
import dev.laglab.proxy.internal.io.Exit;
import dev.laglab.proxy.internal.io.Failures;
import dev.laglab.proxy.internal.io.Payload;
import dev.laglab.proxy.internal.io.Timer;
import dev.laglab.proxy.internal.io.UdpSocket;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One direction of a client's session: from a socket, through the link, out of another socket. */
final class Lane extends Timer implements Exit.Sender {
  private static final long VERY_LATE_NS = TimeUnit.MILLISECONDS.toNanos(20);

  private final RouteContext context;
  private final Link<Payload> link;
  private Exit exit;
  private Tap.Flow flow;

  Lane(RouteContext context, Link<Payload> link, UdpSocket socket, Tap.Flow flow) {
    this.context = context;
    this.link = link;
    this.flow = flow;
    this.exit = new Exit(socket, destinationOf(flow), this);
  }

  private static InetSocketAddress destinationOf(Tap.Flow flow) {
    return flow.direction() == Direction.UP ? flow.server() : flow.client();
  }

  /** Sends everything from now on, what is in flight included, out of another socket. */
  void leaveBy(UdpSocket socket) {
    if (exit.socket() != socket) {
      exit = new Exit(socket, exit.to(), this);
    }
  }

  void serverIs(InetSocketAddress server) {
    flow = new Tap.Flow(flow.route(), flow.session(), flow.direction(), flow.client(), server);
    exit = new Exit(exit.socket(), destinationOf(flow), this);
  }

  /** Copies a payload into the link. */
  void accept(ByteBuf payload, long nowNs) {
    int size = payload.readableBytes();
    Payload copy = hold(context, size);
    if (copy == null) {
      context.tap().dropped(flow, payload, link.refuse(size, DropCause.MEMORY_CAP, nowNs), nowNs);
    } else {
      payload.getBytes(payload.readerIndex(), copy.bytes(), 0, size);
      link.offer(copy, size, nowNs);
    }
    context.loop().schedule(this, link.nextDueNs());
  }

  /** Takes up changed settings. */
  void refresh(long nowNs) {
    context.loop().schedule(this, fire(nowNs));
  }

  void close() {
    link.clear();
    context.loop().schedule(this, Link.NEVER);
  }

  Link<Payload> link() {
    return link;
  }

  private static ByteBuf view(Payload payload) {
    return Unpooled.wrappedBuffer(payload.bytes(), 0, payload.size());
  }

  @Override
  protected long fire(long nowNs) {
    for (Payload payload = link.poll(nowNs); payload != null; payload = link.poll(nowNs)) {
      long lateNs = nowNs - link.lastDueNs();
      if (lateNs > VERY_LATE_NS) {
        context
            .warnings()
            .warn(
                Warnings.Kind.LATE,
                () ->
                    "a datagram left "
                        + lateNs / 1_000_000
                        + " ms after its time; the machine is too busy to keep to the link");
      }
      if (context.isTapped()) {
        sendTapped(payload, link.lastDueNs() - link.lastOfferedNs(), nowNs);
      } else {
        context.loop().send(payload, exit);
        context.loop().payloads().giveBack(payload);
      }
    }
    return link.nextDueNs();
  }

  /** Keeps the payload until the system has taken or refused it, to show the tap which it was. */
  private void sendTapped(Payload payload, long delayNs, long nowNs) {
    Tap.Flow sentOn = flow;
    Exit.Sender witness =
        (count, size, failure) -> {
          if (failure == null) {
            context.tap().delivered(sentOn, view(payload), delayNs, nowNs);
          } else {
            context.tap().dropped(sentOn, view(payload), DropCause.SEND_ERROR, nowNs);
          }
          context.loop().payloads().giveBack(payload);
          sent(count, size, failure);
        };
    context.loop().send(payload, new Exit(exit.socket(), exit.to(), witness));
  }

  @Override
  public void sent(int count, int size, @Nullable Throwable failure) {
    context.memory().giveBack(count, size);
    if (failure != null) {
      for (int i = 0; i < count; i++) {
        link.sendFailed(size, DropCause.SEND_ERROR);
      }
      context
          .warnings()
          .warn(
              Warnings.Kind.SEND_ERROR,
              () ->
                  "the system refused to send "
                      + size
                      + " bytes "
                      + flow.direction()
                      + ": "
                      + Failures.reason(failure));
    }
  }

  private static @Nullable Payload hold(RouteContext context, int size) {
    if (!context.memory().tryTake(size)) {
      context
          .warnings()
          .warn(
              Warnings.Kind.MEMORY_CAP,
              () ->
                  "dropping datagrams, because those in flight fill --max-held ("
                      + Amounts.formatSize(context.memory().capBytes())
                      + ")");
      return null;
    }
    return context.loop().payloads().take(size);
  }

  /** Handles the payloads of a session's two links, for whichever lane is at work. */
  static final class Buffers implements Payloads<Payload> {
    private final RouteContext context;
    private @Nullable Lane working;

    Buffers(RouteContext context) {
      this.context = context;
    }

    Lane workOn(Lane lane) {
      working = lane;
      return lane;
    }

    @Override
    public @Nullable Payload copy(Payload datagram) {
      Payload copy = hold(context, datagram.size());
      if (copy != null) {
        System.arraycopy(datagram.bytes(), 0, copy.bytes(), 0, datagram.size());
      }
      return copy;
    }

    @Override
    public void flipBit(Payload datagram, int bit) {
      datagram.bytes()[bit / 8] ^= (byte) (1 << (bit % 8));
    }

    @Override
    public void dropped(Payload datagram, DropCause cause) {
      if (context.isTapped()) {
        context
            .tap()
            .dropped(
                Objects.requireNonNull(working).flow, view(datagram), cause, System.nanoTime());
      }
      context.memory().giveBack(1, datagram.size());
      context.loop().payloads().giveBack(datagram);
    }
  }
}
