package dev.laglab.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.netcode.prediction.Input;
import dev.laglab.netcode.prediction.TickClient;
import dev.laglab.netcode.prediction.TickServer;
import dev.laglab.netcode.prediction.TickSettings;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.testing.Text;
import dev.laglab.netcode.transport.MemoryTransport;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.util.List;

/** Slips a fuzzer's payloads into a running game of ticks: pings, inputs, reports and rates. */
final class TickFuzz {
  private static final class Button implements Input<Button> {
    boolean down;

    @Override
    public void set(Button other) {
      down = other.down;
    }

    @Override
    public void write(BitWriter out) {
      out.writeBoolean(down);
    }

    @Override
    public void read(BitReader in) {
      down = in.readBoolean();
    }
  }

  private static final TickSettings<Button> SETTINGS = TickSettings.of(50, Button::new);

  private long nowNs;
  private final MemoryTransport transport = new MemoryTransport(() -> nowNs);
  private final Server server = Server.builder(Text.PROTOCOL).start(transport);
  private final Client client = Client.builder(Text.PROTOCOL).start(transport.client());
  private final TickServer<Button> serverTicks = new TickServer<>(server, SETTINGS);
  private final TickClient<Button> clientTicks = new TickClient<>(client, SETTINGS);

  /** Each piece starts with its wire byte. */
  void play(List<byte[]> pieces, boolean toServer) {
    server.onError(FuzzTarget::onlyMalformed);
    client.onError(
        fault -> {
          if (!fault.getMessage().contains("The server runs at")) {
            FuzzTarget.onlyMalformed(fault);
          }
        });
    for (int i = 0; i < 12; i++) {
      frame();
    }
    assertThat(clientTicks.isRunning()).isTrue();
    Peer to = toServer ? client.server() : server.peers().get(0);
    for (byte[] piece : pieces) {
      byte[] payload = new byte[piece.length + 1];
      payload[0] = (byte) Text.PROTOCOL.headerByte();
      System.arraycopy(piece, 0, payload, 1, piece.length);
      to.transport().sendUnreliable(payload, 0, payload.length);
      frame();
    }
    frame();
  }

  private void frame() {
    nowNs += 20_000_000;
    client.update();
    while (clientTicks.next()) {
      clientTicks.submit(new Button());
    }
    server.update();
    while (serverTicks.next()) {
      for (Peer peer : server.peers()) {
        double age = (double) serverTicks.tick() - serverTicks.viewTick(peer);
        assertThat(age).isBetween(0.0, (double) SETTINGS.maxRewindTicks());
      }
    }
  }
}
