package dev.laglab.netcode.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.netcode.testing.Text;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.transport.ClientTransport;
import dev.laglab.netcode.transport.ReceiveStatus;
import dev.laglab.netcode.transport.SendStatus;
import dev.laglab.netcode.transport.TransportListener;
import dev.laglab.netcode.transport.TransportPeer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A game that brings a transport of four members, and feeds the session from its own loop. */
class OwnTransportTest {
  private static final class Pipe implements TransportPeer {
    final List<byte[]> queued = new ArrayList<>();
    final List<byte[]> flushed = new ArrayList<>();

    @Override
    public SendStatus sendReliable(Channel channel, byte[] data, int offset, int length) {
      return sendUnreliable(data, offset, length);
    }

    @Override
    public SendStatus sendUnreliable(byte[] data, int offset, int length) {
      queued.add(Arrays.copyOfRange(data, offset, offset + length));
      return SendStatus.SENT;
    }

    @Override
    public int maxUnreliablePayload() {
      return 1000;
    }

    @Override
    public void flush() {
      flushed.addAll(queued);
      queued.clear();
    }
  }

  private final Pipe toServer = new Pipe();
  private final Pipe toClient = new Pipe();
  private TransportListener serverInbox;
  private TransportListener clientInbox;
  private final Server server =
      Server.builder(Text.PROTOCOL).start(listener -> serverInbox = listener);
  private final Client client =
      Client.builder(Text.PROTOCOL)
          .start(
              new ClientTransport() {
                @Override
                public void start(TransportListener listener) {
                  clientInbox = listener;
                }

                @Override
                public void connect() {
                  serverInbox.connected(toClient);
                  clientInbox.connected(toServer);
                }
              });

  private void pump() {
    for (int i = 0; i < 3; i++) {
      client.update();
      toServer.flushed.forEach(
          each -> serverInbox.received(toClient, each, 0, each.length, server.nowNs()));
      toServer.flushed.clear();
      server.update();
      toClient.flushed.forEach(
          each -> clientInbox.received(toServer, each, 0, each.length, client.nowNs()));
      toClient.flushed.clear();
    }
  }

  @Test
  void fourMembersCarryAWholeSession() {
    List<String> heard = new ArrayList<>();
    server.on(Text.EVENT, (peer, message) -> server.kick(peer, "said " + message.text));
    client.onReady(() -> client.send(Text.of(client, Text.EVENT, "hi")));
    client.onClosed(reason -> heard.add(reason.toString()));
    pump();
    pump();

    assertThat(heard).containsExactly("KICKED: said hi");
  }

  @Test
  void aForeignPayloadFailsTheHeaderCheckAndChangesNothing() {
    pump();
    PeerStats stats = server.peers().get(0).stats();
    String before = stats.toString();

    assertThat(serverInbox.received(toClient, new byte[] {1, 3, 0, 0}, 0, 4, 0))
        .isEqualTo(ReceiveStatus.HEADER_CHECK_FAILED);
    assertThat(serverInbox.received(toClient, new byte[0], 0, 0, 0))
        .isEqualTo(ReceiveStatus.HEADER_CHECK_FAILED);
    assertThat(stats).hasToString(before);
    assertThat(stats.unknownMessages() + stats.malformedMessages()).isZero();
    assertThat(toClient.queued).isEmpty();
  }
}
