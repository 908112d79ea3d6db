package dev.laglab.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Child;
import dev.laglab.it.agent.app.Sender;
import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.simulation.VirtualNetwork;
import dev.laglab.netcode.simulation.VirtualPort;
import dev.laglab.netcode.udp.Datagram;
import dev.laglab.proxy.Proxy;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One seed gives each datagram the same fate in the agent, the proxy and the virtual network. */
class SeedTest {
  private static final String LINK = "delay=5,loss=20%,burst=2,duplicate=5%,seed=7";
  private static final int DATAGRAMS = 200;

  @Test
  void theSameNumbersArriveEverywhere() throws Exception {
    List<Integer> virtual = virtual();
    assertThat(new HashSet<>(virtual)).hasSizeBetween(140, 180).hasSizeLessThan(virtual.size());
    assertThat(throughAgent("close")).isEqualTo(virtual);
    if (Jvm.transports().contains("epoll")) {
      assertThat(throughAgent("epoll")).isEqualTo(virtual);
    }
    assertThat(throughProxy(virtual.size())).isEqualTo(virtual);
  }

  private static List<Integer> virtual() {
    VirtualNetwork network = new VirtualNetwork(LinkSettings.parse(LINK));
    VirtualPort client = network.newClientPort();
    for (int number = 1; number <= DATAGRAMS; number++) {
      client.send(ByteBuffer.allocate(4).putInt(number).array(), 4, network.serverAddress());
    }
    network.advance(1_000_000_000);
    List<Integer> numbers = new ArrayList<>();
    for (Datagram next = new Datagram(4); network.serverPort().receive(next); ) {
      numbers.add(ByteBuffer.wrap(next.data()).getInt());
    }
    return numbers;
  }

  private static List<Integer> throughAgent(String how) throws Exception {
    try (Echo echo = new Echo();
        Child child =
            Jvm.current().agent(LINK).start(Sender.class, echo.port(), "" + DATAGRAMS, how)) {
      assertThat(child.awaitExit()).as("%s", child).isZero();
      return echo.numbers();
    }
  }

  private static List<Integer> throughProxy(int expected) throws Exception {
    try (DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        DatagramSocket client = new DatagramSocket();
        Proxy proxy =
            Proxy.to((InetSocketAddress) server.getLocalSocketAddress())
                .link(LinkSettings.parse(LINK))
                .start()) {
      server.setSoTimeout(60_000);
      server.setReceiveBufferSize(1_000_000);
      for (int number = 1; number <= DATAGRAMS; number++) {
        client.send(
            new DatagramPacket(ByteBuffer.allocate(4).putInt(number).array(), 4, proxy.address()));
      }
      List<Integer> numbers = new ArrayList<>();
      for (DatagramPacket next = new DatagramPacket(new byte[4], 4); numbers.size() < expected; ) {
        server.receive(next);
        numbers.add(ByteBuffer.wrap(next.getData()).getInt());
      }
      return numbers;
    }
  }
}
