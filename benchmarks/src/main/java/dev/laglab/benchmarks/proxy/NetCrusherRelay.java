package dev.laglab.benchmarks.proxy;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.netcrusher.core.reactor.NioReactor;
import org.netcrusher.core.throttle.DelayThrottler;
import org.netcrusher.datagram.DatagramCrusherBuilder;

/** NetCrusher as a process: LISTEN_PORT SERVER_PORT DELAY_MS. It runs until it is killed. */
final class NetCrusherRelay {
  private NetCrusherRelay() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    long delayMillis = Long.parseLong(arguments[2]);
    DatagramCrusherBuilder builder =
        DatagramCrusherBuilder.builder()
            .withReactor(new NioReactor(1))
            .withBindAddress("127.0.0.1", Integer.parseInt(arguments[0]))
            .withConnectAddress("127.0.0.1", Integer.parseInt(arguments[1]))
            .withRcvBufferSize(4 << 20)
            .withBufferCount(1024)
            .withBufferSize(2048);
    if (delayMillis > 0) {
      builder
          .withOutgoingThrottlerFactory(
              client -> new DelayThrottler(delayMillis, 0, TimeUnit.MILLISECONDS))
          .withIncomingGlobalThrottler(new DelayThrottler(delayMillis, 0, TimeUnit.MILLISECONDS));
    }
    builder.buildAndOpen();
    Thread.currentThread().join();
  }
}
