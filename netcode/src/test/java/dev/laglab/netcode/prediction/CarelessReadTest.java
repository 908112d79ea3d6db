package dev.laglab.netcode.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.transport.MemoryTransport;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game's own read may trust a count or a depth that a peer has sent. */
class CarelessReadTest {
  private static final class Careless extends Message implements Input<Careless> {
    @Override
    public void set(Careless other) {}

    @Override
    public void write(BitWriter out) {}

    @Override
    public void read(BitReader in) {
      // Thrown, not provoked: a JVM may be set to exit when it really runs out.
      switch (in.readBits(8)) {
        case 0 -> throw new OutOfMemoryError("Requested array size exceeds VM limit");
        case 1 -> throw new StackOverflowError();
        default -> throw new NegativeArraySizeException("-1");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"d71000", "d71001", "d71002", "d705010000", "d705010001", "d705010002"})
  void whatItThrowsCountsAsAMalformedMessage(String payload) {
    Protocol protocol = Protocol.of("test", 1, MessageType.of(16, Channel.EVENTS, Careless::new));
    MemoryTransport transport = new MemoryTransport(() -> 0);
    Server server = Server.builder(protocol).start(transport);
    List<String> errors = new ArrayList<>();
    server.onError(fault -> errors.add(fault.getMessage()));
    TickServer<Careless> ticks = new TickServer<>(server, TickSettings.of(60, Careless::new));
    Client client = Client.builder(protocol).start(transport.client());
    for (int i = 0; i < 5; i++) {
      client.update();
      server.update();
    }
    byte[] bytes = HexFormat.of().parseHex(payload);
    client.server().transport().sendUnreliable(bytes, 0, bytes.length);

    try {
      server.update();
    } catch (VirtualMachineError escaped) {
      throw new AssertionError("It came out of update", escaped);
    }

    assertThat(errors).singleElement().asString().contains("read threw");
    assertThat(server.peers().get(0).stats().malformedMessages()).isOne();
    assertThat(ticks.stats(server.peers().get(0)).packets()).isZero();
  }
}
