package dev.laglab.proxy.internal.io;

import dev.laglab.link.internal.Agenda;
import dev.laglab.link.internal.Link;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoop;
import io.netty.channel.ManualIoEventLoop;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The relay's one thread. Each turn reads what the sockets hold, and then fires the timers that are
 * due.
 *
 * <p>Only {@link #call}, {@link #ended} and {@link #close} are for other threads.
 */
public final class Loop implements AutoCloseable {
  /** Pooled memory for what Netty queues, in 1 MB chunks. */
  public static final ByteBufAllocator ALLOCATOR =
      new PooledByteBufAllocator(true, 0, 1, 8192, 7, 512, 64, false);

  private static final long LONGEST_WAIT_NS = TimeUnit.SECONDS.toNanos(10);

  /** Timers fired before the sockets get their turn, so that a backlog cannot starve reading. */
  private static final int TIMERS_A_TURN = 256;

  private final Transport transport;
  private final Thread thread = new FastThreadLocalThread(this::run, "laglab-relay");
  private final ManualIoEventLoop events;
  private final Agenda<Timer> agenda = new Agenda<>();
  private final Outbox outbox;
  private final PayloadPool payloads = new PayloadPool();
  private final ReceiveBuffer receiveBuffer = new ReceiveBuffer();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final int mostSockets;
  private int sockets;

  public Loop(Transport transport, int mostSockets) {
    this.mostSockets = mostSockets;
    this.transport = transport;
    outbox = new Outbox(transport.canSegment());
    events = new ManualIoEventLoop(thread, transport.handlers());
    thread.setDaemon(true);
    thread.start();
  }

  public Transport transport() {
    return transport;
  }

  /** Runs work on the loop and returns its result, or throws what it threw. */
  public <T> T call(Callable<T> work) throws IOException {
    CompletableFuture<T> result = new CompletableFuture<>();
    try {
      events.execute(
          () -> {
            try {
              result.complete(work.call());
            } catch (Exception e) {
              result.completeExceptionally(e);
            } catch (Error e) {
              result.completeExceptionally(e);
              throw e;
            }
          });
      // A loop that ends first has dropped the work.
      while (!result.isDone() && thread.isAlive()) {
        result
            .copy()
            .handle((value, failure) -> true)
            .completeOnTimeout(false, 1, TimeUnit.SECONDS)
            .join();
      }
      if (result.isDone()) {
        return result.join();
      }
    } catch (RejectedExecutionException e) {
      throw new IllegalStateException("the proxy has stopped", e);
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
    throw new IllegalStateException("the proxy has stopped");
  }

  /** As {@link #call}, for work that does no I/O. */
  public <T> T get(Supplier<T> work) {
    try {
      return call(work::get);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #get}, for work without a result. */
  public void perform(Runnable work) {
    get(
        () -> {
          work.run();
          return true;
        });
  }

  /** Sets when a timer fires; {@code Link.NEVER} cancels it. */
  public void schedule(Timer timer, long dueNs) {
    agenda.set(timer, dueNs);
  }

  public PayloadPool payloads() {
    return payloads;
  }

  /** Sends a copy of a payload, at the latest when this turn ends. */
  public void send(Payload payload, Exit exit) {
    outbox.add(payload, exit);
  }

  /** Fails unless a new client may have this many sockets; see {@link Descriptors}. */
  public void requireRoom(int wanted) throws IOException {
    if (wanted > mostSockets - sockets) {
      throw new IOException("too many open files");
    }
  }

  /** Puts a channel on this loop. */
  public ChannelFuture register(Channel channel) {
    channel.config().setAllocator(ALLOCATOR);
    sockets++;
    channel.closeFuture().addListener(closed -> sockets--);
    EventLoop owner = events;
    return owner.register(channel);
  }

  /** Registers a channel and binds it, or closes it and says why that failed. */
  public void bind(Channel channel, InetSocketAddress address) throws IOException {
    ChannelFuture registered = register(channel);
    Throwable failure = registered.isSuccess() ? channel.bind(address).cause() : registered.cause();
    if (failure != null) {
      channel.unsafe().close(channel.voidPromise());
      throw new IOException(Failures.reason(failure), failure);
    }
  }

  /** Completes when the thread ends: exceptionally, if something killed it. */
  public CompletableFuture<Boolean> ended() {
    return ended;
  }

  /** Closes every channel and ends the thread. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The thread's end is awaited in its place.
  public void close() {
    events.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    ended.exceptionally(failure -> false).join();
  }

  ReceiveBuffer receiveBuffer() {
    return receiveBuffer;
  }

  void flush() {
    outbox.flush();
  }

  private void run() {
    try {
      Waiter waiter = new Waiter(events, transport, Waiter.sharpenTimers());
      while (!events.isTerminated()) {
        turn(waiter);
      }
      receiveBuffer.free();
      outbox.free();
      ended.complete(true);
    } catch (RuntimeException | Error e) {
      ended.completeExceptionally(e);
    }
  }

  private void turn(Waiter waiter) {
    long dueNs = agenda.nextDueNs();
    waiter.serve(
        dueNs == Link.NEVER
            ? LONGEST_WAIT_NS
            : Math.min(LONGEST_WAIT_NS, dueNs - System.nanoTime()));
    long nowNs = System.nanoTime();
    for (int fired = 0; fired < TIMERS_A_TURN; fired++) {
      Timer timer = agenda.peekDue(nowNs);
      if (timer == null) {
        break;
      }
      agenda.set(timer, timer.fire(nowNs));
    }
    outbox.flush();
  }
}
