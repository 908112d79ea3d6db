package dev.laglab.examples.quickstart;

import dev.laglab.netcode.session.Client;
import dev.laglab.netcode.session.Message;
import dev.laglab.netcode.session.MessageType;
import dev.laglab.netcode.session.Protocol;
import dev.laglab.netcode.session.Server;
import dev.laglab.netcode.session.Session;
import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.udp.UdpTransport;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.BitWriter;

/** {@code Chat PORT} runs a server, and {@code Chat PORT NAME} a player who says hello. */
public final class Chat extends Message {
  static final MessageType<Chat> CHAT = MessageType.of(16, Channel.EVENTS, Chat::new);
  static final Protocol PROTOCOL = Protocol.of("chat", 1, CHAT);
  String text = "";

  @Override
  public void write(BitWriter out) {
    out.writeString(text, 200);
  }

  @Override
  public void read(BitReader in) {
    text = in.readString(200);
  }

  public static void main(String[] args) {
    int port = Integer.parseInt(args[0]);
    try (Session session = args.length == 1 ? serve(port) : join(port, args[1])) {
      while (true) {
        session.update(); // The one call that each frame needs. Handlers run inside it.
        session.waitUntil(session.nowNs() + 16_000_000); // Or sleep, or render.
      }
    }
  }

  static Server serve(int port) {
    Server server = Server.builder(PROTOCOL).maxPlayers(8).start(UdpTransport.listen(port));
    server.onJoined(peer -> System.out.println(peer.name() + " joined"));
    server.on(CHAT, (peer, chat) -> server.broadcast(chat));
    return server;
  }

  static Client join(int port, String name) {
    var transport = UdpTransport.connect("localhost", port);
    Client client = Client.builder(PROTOCOL).name(name).autoReconnect(true).start(transport);
    client.on(CHAT, chat -> System.out.println(chat.text));
    client.onClosed(reason -> System.out.println(reason.text()));
    client.onReady(
        () -> {
          Chat chat = client.create(CHAT);
          chat.text = "Hello from " + name;
          client.send(chat);
        });
    return client;
  }
}
