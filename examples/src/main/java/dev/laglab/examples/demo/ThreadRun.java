package dev.laglab.examples.demo;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.simulation.DegradedPort;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Runs everyone in this JVM, a thread each, over real UDP. The server's socket is the link. */
final class ThreadRun {
  private static final InetAddress HOST = InetAddress.getLoopbackAddress();
  private static final Executor NEW_THREAD = task -> new Thread(task, "demo").start();

  private ThreadRun() {}

  static List<Result> play(LinkSettings link, List<Plan> plans, Consumer<String> progress) {
    UdpServer socket =
        UdpTransport.builder()
            .wrapPort(port -> DegradedPort.onServer(port, link))
            .listen(new InetSocketAddress(HOST, 0));
    int port = socket.localAddress().getPort();
    AtomicBoolean over = new AtomicBoolean();
    CompletableFuture<Void> server =
        CompletableFuture.runAsync(
            () -> new DemoServer(socket, plans.get(0).seed()).runUntil(over::get), NEW_THREAD);
    try {
      List<CompletableFuture<Result>> results = new ArrayList<>();
      for (Plan plan : plans) {
        Consumer<String> shown = results.isEmpty() ? progress : line -> {};
        results.add(CompletableFuture.supplyAsync(() -> play(port, plan, shown), NEW_THREAD));
      }
      return results.stream().map(CompletableFuture::join).toList();
    } finally {
      over.set(true);
      server.join();
    }
  }

  private static Result play(int port, Plan plan, Consumer<String> progress) {
    DemoClient client =
        new DemoClient(UdpTransport.connect(HOST.getHostAddress(), port), plan, progress);
    client.runUntil(client::isDone);
    return client.result();
  }
}
