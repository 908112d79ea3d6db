package dev.laglab.it.agent.app;

import io.aeron.Aeron;
import io.aeron.Publication;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.driver.status.SystemCounterDescriptor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.UnsafeBuffer;

/** Publishes to itself over UDP. Prints the shortest delay, and Aeron's count of its repairs. */
public final class AeronGame {
  private static final int MESSAGES = 100;
  private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(60);

  private static int received;
  private static long shortestNs = Long.MAX_VALUE;

  private AeronGame() {}

  public static void main(String[] arguments) {
    String channel = "aeron:udp?endpoint=127.0.0.1:" + arguments[0] + "|term-length=64k";
    MediaDriver.Context context =
        new MediaDriver.Context()
            .aeronDirectoryName(arguments[1])
            .threadingMode(ThreadingMode.SHARED)
            .clientLivenessTimeoutNs(PATIENCE_NS)
            .publicationUnblockTimeoutNs(2 * PATIENCE_NS);
    try (MediaDriver driver = MediaDriver.launch(context);
        Aeron aeron =
            Aeron.connect(new Aeron.Context().aeronDirectoryName(driver.aeronDirectoryName()))) {
      Subscription in = aeron.addSubscription(channel, 1);
      Publication out = aeron.addPublication(channel, 1);
      UnsafeBuffer message = new UnsafeBuffer(new byte[1000]);
      for (int sent = 0; received < MESSAGES; LockSupport.parkNanos(1_000_000)) {
        message.putLong(0, System.nanoTime());
        sent += sent < MESSAGES && out.offer(message) > 0 ? 1 : 0;
        in.poll(
            (buffer, offset, length, header) -> {
              received++;
              shortestNs = Math.min(shortestNs, System.nanoTime() - buffer.getLong(offset));
            },
            MESSAGES);
      }
      long repairs =
          aeron.countersReader().getCounterValue(SystemCounterDescriptor.RETRANSMITS_SENT.id());
      System.out.println("aeron " + repairs + " " + shortestNs / 1_000_000);
    }
  }
}
