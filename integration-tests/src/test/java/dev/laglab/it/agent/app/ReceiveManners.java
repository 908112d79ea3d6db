package dev.laglab.it.agent.app;

import static dev.laglab.it.agent.app.Manners.address;
import static dev.laglab.it.agent.app.Manners.next;
import static dev.laglab.it.agent.app.Manners.outcome;
import static dev.laglab.it.agent.app.Manners.text;

import java.net.DatagramPacket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Receives that fail, wait, or are easy to get wrong. */
final class ReceiveManners {
  private ReceiveManners() {}

  static void addTo(Manners cases) {
    waits(cases);
    cases.add(
        "receive into too little",
        (one, other) -> {
          one.send(text("abcdef"), address(other));
          one.send(text("gh"), address(other));
          one.send(text("ij"), address(other));
          ByteBuffer small = ByteBuffer.allocateDirect(4).position(1);
          return other.receive(small).equals(address(one))
              + " "
              + small
              + other.receive(small).equals(address(one))
              + next(other);
        });
    cases.add(
        "read of an empty datagram",
        (one, other) -> {
          other.connect(address(one));
          one.send(text(""), address(other));
          one.send(text(""), address(other));
          return other.read(ByteBuffer.allocate(0))
              + " "
              + other.read(text("x"))
              + " "
              + other.read(new ByteBuffer[] {text("x")});
        });
    cases.add(
        "read into read-only",
        (one, other) -> one.connect(address(other)).read(text("x").asReadOnlyBuffer()));
    cases.add(
        "read from a refusing port",
        (one, other) -> {
          one.connect(Manners.refusing(other)).write(text("x"));
          return one.read(text("x"));
        });
    cases.add(
        "connect shuts others out",
        (one, other) -> {
          one.send(text("stranger"), address(other));
          other.connect(address(other)).write(text("self"));
          return next(other);
        });
    cases.add(
        "descriptors are used again",
        (one, other) -> {
          for (int i = 0; i < 200; i++) {
            DatagramChannel.open().bind(Manners.loopback(0)).close();
          }
          try (DatagramChannel last = DatagramChannel.open().bind(Manners.loopback(0))) {
            one.send(text("heard"), address(last));
            return next(last);
          }
        });
    cases.add(
        "blocking mode changes",
        (one, other) -> {
          Object none =
              other.configureBlocking(false).isBlocking() + " " + other.receive(text("x"));
          other.configureBlocking(true);
          one.send(text("late"), address(other));
          return none + next(other);
        });
  }

  private static void waits(Manners cases) {
    cases.add(
        "receive times out",
        (one, other) -> {
          one.socket().setSoTimeout(30);
          one.socket().receive(new DatagramPacket(new byte[1], 1));
          return "nothing thrown";
        });
    cases.add(
        "receive is interrupted",
        (one, other) -> whileReceiving(one, Thread::interrupt) + one.isOpen());
    cases.add(
        "receive is closed",
        (one, other) ->
            whileReceiving(
                one,
                reader ->
                    outcome(
                        () -> {
                          one.close();
                          return null;
                        })));
    cases.add(
        "selector",
        (one, other) -> {
          try (Selector selector = Selector.open()) {
            SelectionKey key =
                other.configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
            String seen = selector.select(ready -> {}) + " " + key.readyOps();
            key.interestOps(SelectionKey.OP_READ);
            seen += " " + selector.select(20) + " " + selector.wakeup().select();
            one.send(text("x"), address(other));
            seen += " " + selector.select(ready -> {}) + " " + selector.selectNow(ready -> {});
            return seen + " " + key.readyOps() + next(other) + selector.selectNow(ready -> {});
          }
        });
  }

  private static String whileReceiving(DatagramChannel channel, Consumer<Thread> action)
      throws Exception {
    FutureTask<String> receive = new FutureTask<>(() -> outcome(() -> next(channel)));
    Thread reader = new Thread(receive);
    reader.start();
    while (Stream.of(reader.getStackTrace())
        .noneMatch(
            frame -> frame.isNativeMethod() && frame.getMethodName().matches("receive0|poll"))) {
      LockSupport.parkNanos(5_000_000);
    }
    action.accept(reader);
    return receive.get();
  }
}
