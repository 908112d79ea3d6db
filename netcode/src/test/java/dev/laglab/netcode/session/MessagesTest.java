package dev.laglab.netcode.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laglab.netcode.testing.Text;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MessagesTest {
  private final MemoryGame game = new MemoryGame();

  private static final class Forgetful extends Message {
    @Override
    public void write(BitWriter out) {}

    @Override
    public void read(BitReader in) {
      in.readVarUint();
    }
  }

  @Test
  void everyChannelIsRoutedAndCounted() {
    Client ada = game.join("Ada");
    List<String> heard = new ArrayList<>();
    for (MessageType<Text> type : List.of(Text.INPUT, Text.SNAPSHOT, Text.EVENT, Text.CONTROL)) {
      game.server.on(type, (peer, message) -> game.server.broadcast(message));
      ada.on(type, message -> heard.add(message.text));
      ada.send(Text.of(ada, type, type.channel().name()));
    }
    game.run(20);

    assertThat(heard).containsExactly("INPUT", "SNAPSHOT", "EVENTS", "CONTROL");
    ChannelStats events = game.peer().stats().channel(Channel.EVENTS);
    assertThat(events.messagesReceived()).isEqualTo(1);
    assertThat(events.messageBytesSent()).isEqualTo(2 + 2 + "EVENTS".length());
    assertThat(events.wireBytesSent()).isEqualTo(-1);
    assertThat(game.peer().stats().roundTripNs()).isEqualTo(10_000_000);
  }

  @Test
  void aChannelsCountsPrintAsALine() {
    Client client = new MemoryGame().join("Ada");
    client.send(Text.of(client, Text.EVENT, "hi"));

    assertThat(client.stats().channel(Channel.EVENTS))
        .hasToString("EVENTS: messages 1 out 0 in, message bytes 6 out 0 in, refused 0, stale 0");
  }

  @Test
  void anOlderClientSkipsAndCountsATypeThatItDoesNotKnow() {
    Client old = game.join(Client.builder(Protocol.of("test", 1, Text.EVENT)));
    game.peer().send(Text.of(game.server, Text.CONTROL, "new"));
    game.peer().send(Text.of(game.server, Text.EVENT, "old"));
    game.run(20);

    assertThat(game.clientLog).containsExactly("ready 1", "old");
    assertThat(old.stats().unknownMessages()).isEqualTo(1);
    assertThat(old.stats().unhandledMessages()).isZero();
  }

  @Test
  void aReadThatDoesNotMatchItsWriteIsReportedWithTheType() {
    MessageType<Forgetful> type = MessageType.of(16, Channel.EVENTS, Forgetful::new);
    Client ada = game.join(Client.builder(Protocol.of("test", 1, type)));
    ada.onError(fault -> game.errors.add(fault.getMessage()));
    ada.send(ada.create(type));
    game.peer().send(Text.of(game.server, Text.EVENT, "ab"));
    game.run(20);

    assertThat(game.errors)
        .containsExactly(
            "Forgetful (type 16) from server #0 does not read as it was written:"
                + " 24 of 32 bits were left unread",
            "Text (type 16) from player #1 does not read as it was written:"
                + " a read of 8 bits at bit 0 passes the end at 0");
    assertThat(ada.stats().malformedMessages()).isEqualTo(1);
    assertThat(ada.isReady()).isTrue();
  }

  @Test
  void anExceptionInAHandlerIsReportedAndTheNextMessageArrives() {
    game.server.on(Text.EVENT, (peer, message) -> Integer.parseInt(message.text));
    Client ada = game.join("Ada");
    ada.send(Text.of(ada, Text.EVENT, "one"));
    ada.send(Text.of(ada, Text.EVENT, "2"));
    game.run(10);

    assertThat(game.serverLog).endsWith("one", "2");
    assertThat(game.errors).singleElement().asString().contains("Text (type 16)", "NumberFormat");
  }

  @Test
  void aFailedAssertionInAHandlerIsThrownOnceTheUpdateIsComplete() {
    game.server.on(Text.EVENT, (peer, message) -> assertThat(message.text).isEqualTo("good"));
    Client ada = game.join("Ada");
    ada.send(Text.of(ada, Text.EVENT, "bad"));
    ada.send(Text.of(ada, Text.EVENT, "good"));

    assertThatThrownBy(game.server::update).isInstanceOf(AssertionError.class);
    assertThat(game.serverLog).endsWith("bad", "good");
    game.run(10);
  }

  @Test
  void messagesArePooledForEachSession() {
    Client ada = game.join("Ada");
    Text first = Text.of(ada, Text.EVENT, "a");
    ada.send(first);

    assertThatThrownBy(() -> ada.send(first)).hasMessageContaining("after it was sent");
    assertThat(game.server.create(Text.EVENT)).isNotSameAs(first);
    assertThat(ada.create(Text.EVENT)).isSameAs(first);
    assertThatThrownBy(() -> ada.send(new Text())).hasMessageContaining("create(type)");
    assertThatThrownBy(() -> ada.create(MessageType.of(99, Channel.INPUT, Text::new)))
        .hasMessage("Text (type 99) is not part of this session's Protocol");
  }

  @Test
  void debugModeCatchesUseAfterSend() {
    Client ada = game.join(Client.builder(Text.PROTOCOL).debug(true));
    ada.onError(fault -> game.errors.add(fault.getMessage()));
    Text sent = Text.of(ada, Text.EVENT, "a");
    ada.send(sent);
    ada.create(Text.EVENT);
    game.run(20);
    assertThat(game.errors).isEmpty();
    sent.number++;
    game.run(20);

    assertThat(game.errors)
        .containsExactly("Text (type 16) was changed after it was sent or handled");
    assertThatThrownBy(() -> ada.send(sent)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aSequencedMessageIsDroppedOnlyWhenALaterOneHasArrivedEvenAcrossTheWrap() {
    Client ada = game.join("Ada");
    List<Integer> heard = new ArrayList<>();
    game.server.on(Text.SNAPSHOT, (peer, message) -> heard.add(message.number));
    int wrap = 1 << 24;
    game.peer().receivedSequence[Text.SNAPSHOT.id()] = wrap - 3;
    for (int step : new int[] {-1, -2, 1, 0, 1, 2}) {
      ada.server().sentSequence[Text.SNAPSHOT.id()] = wrap + step - 1;
      ada.send(Text.of(ada, Text.SNAPSHOT, step, ""));
    }
    game.run(10);

    assertThat(heard).containsExactly(-1, 1, 2);
    assertThat(game.peer().stats().channel(Channel.SNAPSHOT).staleMessages()).isEqualTo(3);
  }

  @Test
  void theFallbackBudgetFollowsTheConfiguredRate() {
    Client ada = game.join(Client.builder(Text.PROTOCOL).fallbackRate(50_000));
    game.run(1000);
    assertThat(ada.server().sendBudget()).isEqualTo(5000);
    ada.send(Text.of(ada, Text.EVENT, "x".repeat(4995)));
    assertThat(ada.server().sendBudget()).isZero();
    game.run(20);
    assertThat(ada.server().sendBudget()).isEqualTo(1000);
  }
}
