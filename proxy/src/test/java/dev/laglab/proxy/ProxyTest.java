package dev.laglab.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProxyTest {
  @Test
  void aServerThatHasNoPortYetIsRefusedForThat() {
    assertThatThrownBy(() -> Proxy.to(new InetSocketAddress("127.0.0.1", 0)).start())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("port 0");
  }

  @Test
  void embedsChangesAndCounts() throws IOException {
    try (DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        DatagramSocket client = new DatagramSocket()) {
      Proxy proxy =
          Proxy.to((InetSocketAddress) server.getLocalSocketAddress())
              .link(LinkSettings.parse("loss=100%,seed=7"))
              .start();
      try (proxy) {
        client.send(new DatagramPacket(new byte[1], 1, proxy.address()));
        await().until(() -> proxy.dropped(Direction.UP) == 1);
        proxy.setLink(LinkSettings.parse("delay=200ms"));
        client.send(new DatagramPacket(new byte[2], 2, proxy.address()));
        await().pollInterval(Duration.ofMillis(1)).until(() -> proxy.received(Direction.UP) == 2);
      }
      DatagramPacket packet = new DatagramPacket(new byte[9], 9);
      server.receive(packet);
      assertThat(packet.getLength()).isEqualTo(2);
      assertThat(proxy.delivered(Direction.UP)).isEqualTo(1);
      assertThat(proxy.summary()).contains("seed 7", "dropped 1 (loss 1)");
    }
  }
}
