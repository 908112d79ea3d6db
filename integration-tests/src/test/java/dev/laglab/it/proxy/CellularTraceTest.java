package dev.laglab.it.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Verizon LTE traces of Winstein, Sivaraman and Balakrishnan (NSDI 2013), from Mahimahi. */
class CellularTraceTest {
  private static final int PAYLOAD = 972;
  private static final int WIRE_BYTES = PAYLOAD + 28;
  private static final int SPAN_MILLIS = 5000;

  /**
   * Queues the capacity of the trace's first seconds, and times how long that takes to come out.
   */
  @ParameterizedTest
  @ValueSource(strings = {"Verizon-LTE-short.up", "Verizon-LTE-short.down"})
  void aTraceDeliversItsOwnCapacity(String name) throws Exception {
    Path trace = Machine.sharedData(name);
    long[] millis =
        Files.readAllLines(trace).stream()
            .mapToLong(Long::parseLong)
            .filter(time -> time <= SPAN_MILLIS)
            .toArray();
    int count = millis.length * 1500 / WIRE_BYTES;
    try (DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        DatagramSocket client = new DatagramSocket();
        Child proxy =
            Child.laglab(
                "proxy --listen 0 --to 127.0.0.1:"
                    + server.getLocalPort()
                    + " --queue 100MB --trace "
                    + trace)) {
      server.setSoTimeout(30_000);
      server.setReceiveBufferSize(4 << 20);
      client.connect(InetAddress.getLoopbackAddress(), proxy.awaitProxyPort());
      DatagramPacket packet = new DatagramPacket(new byte[PAYLOAD], PAYLOAD);
      // How long after its line of the trace each datagram came.
      long[] behindMillis = new long[count];
      long startNs = System.nanoTime();
      int sent = 0;
      for (int received = 0; received < count; received++) {
        for (; sent < Math.min(count, received + 1000); sent++) {
          client.send(new DatagramPacket(new byte[PAYLOAD], PAYLOAD));
        }
        server.receive(packet);
        behindMillis[received] =
            (System.nanoTime() - startNs) / 1_000_000
                - millis[((received + 1) * WIRE_BYTES - 1) / 1500];
      }
      assertThat(LongStream.of(behindMillis).min().orElseThrow()).isNotNegative();
      assertThat(LongStream.of(behindMillis).skip(count * 9L / 10).min().orElseThrow())
          .isLessThan(SPAN_MILLIS * 2 / 100);
    }
  }
}
