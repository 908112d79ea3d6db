package dev.laglab.benchmarks.agent;

import dev.laglab.benchmarks.Report;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** The program that {@link AgentSuite} runs, with and without the agent. It prints its figures. */
public final class Trials {
  static final int DELAY_MILLIS = 20;

  private static final int PAYLOAD_BYTES = 100;
  private static final int THREADS = 8;

  /** A little over the target, so that starting and joining threads does not decide the result. */
  private static final int SENDS_A_SECOND = 32_000;

  private static final int LOAD_SECONDS = 3;

  private final DatagramChannel sink = DatagramChannel.open();
  private final SocketAddress target;

  private Trials() throws IOException {
    sink.setOption(StandardSocketOptions.SO_RCVBUF, 4_000_000);
    target =
        sink.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).getLocalAddress();
  }

  /** Takes the name of a trial. */
  public static void main(String[] arguments) throws Exception {
    Trials trials = new Trials();
    double[] figures =
        switch (arguments[0]) {
          case "start" -> trials.start();
          case "send" -> trials.send();
          case "timing" -> trials.timing();
          default -> trials.load();
        };
    System.out.println(Arrays.toString(figures));
  }

  /** Returns the time of day after the first send. */
  private double[] start() throws IOException {
    sink.send(ByteBuffer.allocate(1), target);
    return new double[] {(double) System.currentTimeMillis()};
  }

  /** Returns the nanoseconds of a warm send, as the median of many batches. Nothing reads them. */
  private double[] send() throws IOException {
    int batch = 10_000;
    double[] batches = new double[60];
    ByteBuffer bytes = ByteBuffer.allocateDirect(PAYLOAD_BYTES);
    try (DatagramChannel channel = DatagramChannel.open()) {
      for (int i = 0; i < batches.length; i++) {
        long startNs = System.nanoTime();
        for (int sent = 0; sent < batch; sent++) {
          channel.send(bytes.clear(), target);
        }
        batches[i] = (double) (System.nanoTime() - startNs) / batch;
      }
    }
    return new double[] {Report.median(batches)};
  }

  /** Returns the median lateness and that of the first datagram, in milliseconds. */
  private double[] timing() throws Exception {
    double[] late = new double[400];
    FutureTask<?> sender = start(late.length, 5_000_000);
    ByteBuffer bytes = ByteBuffer.allocateDirect(PAYLOAD_BYTES);
    for (int i = 0; i < late.length; i++) {
      sink.receive(bytes.clear());
      late[i] = (double) (System.nanoTime() - bytes.getLong(0)) / 1e6 - DELAY_MILLIS;
    }
    sender.get();
    return new double[] {Report.median(late), late[0]};
  }

  /** Returns the sends a second, and how many never arrived. */
  private double[] load() throws Exception {
    int each = SENDS_A_SECOND / THREADS * LOAD_SECONDS;
    long startNs = System.nanoTime();
    List<FutureTask<?>> senders = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      senders.add(start(each, 1_000_000_000L * THREADS / SENDS_A_SECOND));
    }
    sink.socket().setSoTimeout(1000);
    DatagramPacket packet = new DatagramPacket(new byte[PAYLOAD_BYTES], PAYLOAD_BYTES);
    int missing = each * THREADS;
    long lastNs = startNs;
    try {
      for (; missing > 0; missing--) {
        sink.socket().receive(packet);
        lastNs = System.nanoTime();
      }
    } catch (SocketTimeoutException e) {
      System.err.println("gave up waiting for the rest");
    }
    for (FutureTask<?> sender : senders) {
      sender.get();
    }
    return new double[] {each * THREADS * 1e9 / (double) (lastNs - startNs), missing};
  }

  /** Starts a thread that sends the time, at a steady pace. */
  private FutureTask<?> start(int count, long gapNs) {
    FutureTask<?> task =
        new FutureTask<>(
            () -> {
              ByteBuffer bytes = ByteBuffer.allocateDirect(PAYLOAD_BYTES);
              try (DatagramChannel channel = DatagramChannel.open()) {
                long startNs = System.nanoTime();
                for (int i = 0; i < count; i++) {
                  LockSupport.parkNanos(startNs + i * gapNs - System.nanoTime());
                  channel.send(bytes.clear().putLong(0, System.nanoTime()), target);
                }
              }
              return count;
            });
    new Thread(task).start();
    return task;
  }
}
