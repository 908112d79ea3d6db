package dev.laglab.it.agent.app;

import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;

/** Sends numbered datagrams and ends at once. Takes a port, a count, and how to send and end. */
public final class Sender {
  private Sender() {}

  public static void main(String[] arguments) throws Exception {
    String how = arguments[2];
    if (how.equals("ipv4")) {
      System.setProperty("java.net.preferIPv4Stack", "true");
    }
    System.out.println("main");
    InetSocketAddress server = Manners.loopback(Integer.parseInt(arguments[0]));
    Wire wire =
        how.equals("epoll")
            ? Transports.open(how, server, false)
            : SocketWire.of(new DatagramSocket(), server, false, 0);
    Runnable send = () -> send(wire, Integer.parseInt(arguments[1]));
    switch (how) {
      case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(send));
      case "ipv4" -> System.out.println(DatagramChannel.open().bind(null).getLocalAddress());
      default -> send.run();
    }
    switch (how) {
      case "close", "epoll" -> wire.close();
      case "exit" -> System.exit(3);
      default -> System.gc();
    }
  }

  static void send(Wire wire, int count) {
    try {
      for (int number = 1; number <= count; number++) {
        wire.send(ByteBuffer.allocate(50).putInt(number).array());
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
