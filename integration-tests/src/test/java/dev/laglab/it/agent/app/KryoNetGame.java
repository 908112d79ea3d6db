package dev.laglab.it.agent.app;

import com.esotericsoftware.kryonet.Client;
import com.esotericsoftware.kryonet.Connection;
import com.esotericsoftware.kryonet.Listener;
import com.esotericsoftware.kryonet.Server;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A KryoNet client and server. Prints what arrives over UDP and TCP, and how fast. */
public final class KryoNetGame extends Listener {
  private static final int MESSAGES = 200;

  private final AtomicInteger overUdp = new AtomicInteger();
  private final AtomicInteger overTcp = new AtomicInteger();
  private final AtomicLong udpNs = new AtomicLong(Long.MAX_VALUE);
  private final AtomicLong tcpNs = new AtomicLong(Long.MAX_VALUE);
  private final CountDownLatch done = new CountDownLatch(1);

  public static void main(String[] arguments) throws Exception {
    InetSocketAddress address = Manners.loopback(Integer.parseInt(arguments[0]));
    KryoNetGame game = new KryoNetGame();
    Server server = new Server();
    server.addListener(game);
    server.bind(address, address);
    server.start();
    Client client = new Client();
    client.start();
    client.connect(60_000, address.getAddress(), address.getPort(), address.getPort());
    for (int i = 0; i < MESSAGES; i++) {
      client.sendUDP(System.nanoTime());
      client.sendTCP(Long.toString(System.nanoTime()));
      LockSupport.parkNanos(1_000_000);
    }
    do {
      client.sendUDP(true);
    } while (!game.done.await(50, TimeUnit.MILLISECONDS) || game.overTcp.get() < MESSAGES);
    System.out.println("udp " + game.overUdp + " " + game.udpNs.get() / 1_000_000);
    System.out.println("tcp " + game.overTcp + " " + game.tcpNs.get() / 1_000_000);
    System.exit(0);
  }

  @Override
  public void received(Connection connection, Object message) {
    if (message instanceof Long sentNs) {
      overUdp.incrementAndGet();
      udpNs.accumulateAndGet(System.nanoTime() - sentNs, Math::min);
    } else if (message instanceof String sentNs) {
      overTcp.incrementAndGet();
      tcpNs.accumulateAndGet(System.nanoTime() - Long.parseLong(sentNs), Math::min);
    } else if (message instanceof Boolean) {
      done.countDown();
    }
  }
}
