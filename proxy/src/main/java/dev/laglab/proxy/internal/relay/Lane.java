package dev.laglab.proxy.internal.relay;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Link;
import dev.laglab.link.internal.Payloads;
import dev.laglab.link.internal.settings.Amounts;
import dev.laglab.proxy.internal.io.Failures;
import dev.laglab.proxy.internal.io.Loop;
import dev.laglab.proxy.internal.io.Timer;
import dev.laglab.proxy.internal.io.UdpSocket;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One direction of a client's session: from a socket, through the link, out of another socket. */
final class Lane extends Timer implements UdpSocket.Sender {
  private static final long VERY_LATE_NS = TimeUnit.MILLISECONDS.toNanos(20);

  private final RouteContext context;
  private final Link<ByteBuf> link;
  private UdpSocket exit;
  private InetSocketAddress destination;
  private Tap.Flow flow;

  Lane(RouteContext context, Link<ByteBuf> link, UdpSocket exit, Tap.Flow flow) {
    this.context = context;
    this.link = link;
    this.exit = exit;
    this.flow = flow;
    this.destination = destinationOf(flow);
  }

  private static InetSocketAddress destinationOf(Tap.Flow flow) {
    return flow.direction() == Direction.UP ? flow.server() : flow.client();
  }

  /** Sends everything from now on, what is in flight included, out of another socket. */
  void leaveBy(UdpSocket socket) {
    exit = socket;
  }

  void serverIs(InetSocketAddress server) {
    flow = new Tap.Flow(flow.route(), flow.session(), flow.direction(), flow.client(), server);
    destination = destinationOf(flow);
  }

  /** Copies a payload into the link. */
  void accept(ByteBuf payload, long nowNs) {
    ByteBuf copy = hold(context, payload);
    if (copy == null) {
      dropped(payload, link.refuse(payload.readableBytes(), DropCause.MEMORY_CAP, nowNs), nowNs);
    } else {
      link.offer(copy, copy.readableBytes(), nowNs);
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

  Link<ByteBuf> link() {
    return link;
  }

  void dropped(ByteBuf payload, DropCause cause, long nowNs) {
    context.tap().dropped(flow, payload, cause, nowNs);
  }

  @Override
  protected long fire(long nowNs) {
    for (ByteBuf payload = link.poll(nowNs); payload != null; payload = link.poll(nowNs)) {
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
      context.tap().delivered(flow, payload, link.lastDueNs() - link.lastOfferedNs(), nowNs);
      exit.send(payload, destination, this);
    }
    return link.nextDueNs();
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

  private static @Nullable ByteBuf hold(RouteContext context, ByteBuf payload) {
    int size = payload.readableBytes();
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
    return Loop.ALLOCATOR.directBuffer(size, size).writeBytes(payload, payload.readerIndex(), size);
  }

  /** Handles the payloads of a session's two links, for whichever lane is at work. */
  static final class Buffers implements Payloads<ByteBuf> {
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
    public @Nullable ByteBuf copy(ByteBuf datagram) {
      return hold(context, datagram);
    }

    @Override
    public void flipBit(ByteBuf datagram, int bit) {
      datagram.setByte(bit / 8, datagram.getByte(bit / 8) ^ (1 << (bit % 8)));
    }

    @Override
    public void dropped(ByteBuf datagram, DropCause cause) {
      Objects.requireNonNull(working).dropped(datagram, cause, System.nanoTime());
      context.memory().giveBack(1, datagram.readableBytes());
      datagram.release();
    }
  }
}
