package dev.laglab.it.control;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laglab.it.Child;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** An echo server, and a real proxy in front of it with a control port. */
final class Lab implements AutoCloseable {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  static final ObjectMapper JSON = new ObjectMapper();

  final DatagramSocket server = new DatagramSocket(0, LOOPBACK);
  final Set<Integer> sourcePorts = ConcurrentHashMap.newKeySet();
  Child proxy;
  int port;
  int controlPort;

  /** Sent with each request that must succeed. */
  String[] headers = {};

  record Reply(int status, String head, String body) {
    JsonNode json() throws IOException {
      return JSON.readTree(body);
    }
  }

  Lab() throws IOException {
    server.setReceiveBufferSize(4 << 20);
    Thread echo = new Thread(this::echo, "echo");
    echo.setDaemon(true);
    echo.start();
  }

  String target() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  /** Starts a proxy with one route given by flags. */
  Lab start(String flags) throws InterruptedException {
    return start(Map.of(), "--listen 0 --to " + target() + " --control 0 " + flags);
  }

  Lab start(Map<String, String> environment, String arguments) throws InterruptedException {
    proxy = Child.laglab(environment, "proxy " + arguments);
    port = proxy.awaitProxyPort();
    controlPort = proxy.awaitControlPort();
    return this;
  }

  /** Sends a request that must succeed. In the body, ' stands for ". */
  JsonNode ok(String request, String body) throws IOException {
    Reply reply = http(request, body, headers);
    assertThat(reply.status()).as(request + ": " + reply.body()).isBetween(200, 201);
    return reply.json();
  }

  JsonNode get(String path) throws IOException {
    return ok("GET " + path, "");
  }

  /** Writes the request by hand, since the JDK's client lets nobody set Host. */
  Reply http(String request, String body, String... headers) throws IOException {
    byte[] content = body.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    String given = String.join("", Stream.of(headers).map(line -> line + "\r\n").toList());
    String head =
        request
            + " HTTP/1.1\r\nConnection: close\r\n"
            + (given.contains("Host:") ? "" : "Host: 127.0.0.1:" + controlPort + "\r\n")
            + given
            + "Content-Length: "
            + content.length
            + "\r\n\r\n";
    try (Socket socket = new Socket(LOOPBACK, controlPort)) {
      socket.setSoTimeout(60_000);
      socket.setTcpNoDelay(true);
      socket.getOutputStream().write(head.getBytes(StandardCharsets.UTF_8));
      socket.getOutputStream().write(content);
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
              .split("\r\n\r\n", 2);
      return new Reply(Integer.parseInt(parts[0].split(" ")[1]), parts[0], parts[1]);
    }
  }

  Player player() throws IOException {
    return new Player(new InetSocketAddress(LOOPBACK, port));
  }

  @Override
  public void close() {
    if (proxy != null) {
      proxy.close();
    }
    server.close();
  }

  private void echo() {
    byte[] buffer = new byte[65_535];
    while (!server.isClosed()) {
      DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
      try {
        server.receive(packet);
        sourcePorts.add(packet.getPort());
        server.send(packet);
      } catch (IOException closed) {
        return;
      }
    }
  }
}
