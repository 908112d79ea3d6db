package dev.laglab.netcode.transport;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.simulation.VirtualNetwork;
import dev.laglab.netcode.udp.ServerKeys;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransportContractTest {
  @Test
  void theMemoryTransportKeepsIt() {
    MemoryTransport server = new MemoryTransport();
    TransportContract.verify(server, server.client(), () -> {});
  }

  @ParameterizedTest
  @ValueSource(strings = {"profile=clean", "profile=bad", "profile=gate,corrupt=5%,rate=5mbit"})
  void udpKeepsItOnAnyLink(String link) {
    VirtualNetwork network = new VirtualNetwork(LinkSettings.parse(link + ",seed=1"));
    TransportContract.verify(network.listen(), network.connect(), () -> network.advance(5_000_000));
  }

  @Test
  void encryptedUdpKeepsItWithTheSmallestDatagrams() {
    VirtualNetwork network = new VirtualNetwork(LinkSettings.parse("profile=bad,seed=1"));
    ServerKeys keys = ServerKeys.generate();
    UdpTransport.Builder udp =
        UdpTransport.builder().serverKeys(keys).serverPublicKey(keys.publicKey());
    TransportContract.verify(
        udp.listen(network.serverPort()),
        udp.maxDatagramBytes(256).connect(network.newClientPort(), network.serverAddress()),
        () -> network.advance(5_000_000));
  }

  @Test
  void udpKeepsItOnRealSockets() {
    UdpServer server = UdpTransport.builder().listen(new InetSocketAddress("127.0.0.1", 0));
    TransportContract.verify(
        server,
        UdpTransport.connect("127.0.0.1", server.localAddress().getPort()),
        () -> server.await(server.nowNs() + 2_000_000));
  }

  @Test
  void aTransportThatRepeatsPayloadsFailsIt() {
    MemoryTransport memory = new MemoryTransport();
    Transport stuttering =
        listener ->
            memory.start(
                new TransportListener() {
                  @Override
                  public void connected(TransportPeer peer) {
                    listener.connected(peer);
                  }

                  @Override
                  public ReceiveStatus received(
                      TransportPeer peer, byte[] data, int offset, int length, long arrivalNs) {
                    listener.received(peer, data, offset, length, arrivalNs);
                    return listener.received(peer, data, offset, length, arrivalNs);
                  }

                  @Override
                  public void closed(TransportPeer peer, CloseReason reason) {
                    listener.closed(peer, reason);
                  }
                });

    assertThatThrownBy(() -> TransportContract.verify(stuttering, memory.client(), memory::poll))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("arrive once");
  }
}
