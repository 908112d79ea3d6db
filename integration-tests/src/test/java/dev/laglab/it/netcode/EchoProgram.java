package dev.laglab.it.netcode;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.session.Session;
import dev.laglab.netcode.simulation.DegradedPort;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.udp.ServerKeys;
import dev.laglab.netcode.udp.UdpServer;
import dev.laglab.netcode.udp.UdpTransport;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code server [PRIVATE_KEY]} echoes, and {@code PORT [PUBLIC_KEY]} checks the echoes. The client
 * degrades its own socket by the environment.
 */
final class EchoProgram {
  static final int MESSAGES = 200;

  private static final MessageType<Line> LINE = MessageType.of(16, Channel.EVENTS, Line::new);
  private static final Protocol PROTOCOL = Protocol.of("echo", 1, LINE);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final class Line extends Message {
    String text = "";

    @Override
    public void write(BitWriter out) {
      out.writeString(text, 50_000);
    }

    @Override
    public void read(BitReader in) {
      text = in.readString(50_000);
    }
  }

  private EchoProgram() {}

  public static void main(String[] args) {
    UdpTransport.Builder udp =
        UdpTransport.builder().timeout(PATIENCE).linger(Duration.ofSeconds(10));
    if (args[0].equals("server")) {
      serve(args.length > 1 ? udp.serverKeys(ServerKeys.fromPrivateKey(args[1])) : udp);
    } else {
      play(args.length > 1 ? udp.serverPublicKey(args[1]) : udp, Integer.parseInt(args[0]));
    }
  }

  private static void serve(UdpTransport.Builder udp) {
    UdpServer transport = udp.listen(new InetSocketAddress("127.0.0.1", 0));
    Server server = Server.builder(PROTOCOL).handshakeTimeout(PATIENCE).start(transport);
    server.on(LINE, Peer::send);
    server.onLeft((peer, reason) -> System.out.println("left " + reason));
    System.out.println("listening " + transport.localAddress().getPort());
    while (true) {
      frame(server);
    }
  }

  private static void play(UdpTransport.Builder udp, int port) {
    udp.wrapPort(socket -> DegradedPort.onClient(socket, LinkSettings.fromEnvironment()));
    try (Client client =
        Client.builder(PROTOCOL).handshakeTimeout(PATIENCE).start(udp.connect("127.0.0.1", port))) {
      List<String> sent = new ArrayList<>();
      List<String> echoes = new ArrayList<>();
      client.on(LINE, line -> echoes.add(line.text));
      while (echoes.size() < MESSAGES && client.state() != Client.State.CLOSED) {
        for (int i = 0; i < 4 && client.isReady() && sent.size() < MESSAGES; i++) {
          Line line = client.create(LINE);
          line.text = (sent.size() + " ").repeat(sent.size() % 50 == 0 ? 2000 : 5);
          sent.add(line.text);
          client.send(line);
        }
        frame(client);
      }
      System.out.println(echoes.size() + " echoes, in order: " + echoes.equals(sent));
      System.out.println(client.stats());
    }
  }

  private static void frame(Session session) {
    session.update();
    session.waitUntil(session.nowNs() + 16_000_000);
  }
}
