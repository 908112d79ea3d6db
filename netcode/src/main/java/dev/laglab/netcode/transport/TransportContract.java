package dev.laglab.netcode.transport;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a transport keeps the promises that sessions rely on. It needs no test framework:
 * call {@link #verify} from any test, and it throws an {@link AssertionError} that names the first
 * promise broken.
 */
public final class TransportContract {
  private static final int MAX_STEPS = 20_000;
  private static final int MIN_UNRELIABLE = 200;
  private static final int MIN_RELIABLE = 8192;
  private static final int MESSAGES = 400;

  /** No queue should take this much without anything being delivered. */
  private static final long UNBOUNDED_BYTES = 300L << 20;

  /** One side, with all that its transport has told it. */
  private static final class Side implements TransportListener {
    final List<byte[]> payloads = new ArrayList<>();
    TransportPeer peer = TransportPeer.unconnected();
    boolean open;
    boolean listening;
    @Nullable CloseReason end;

    @Override
    public void connected(TransportPeer connection) {
      require(!open && end == null, "one connection is announced once");
      peer = connection;
      open = true;
    }

    @Override
    public ReceiveStatus received(
        TransportPeer connection, byte[] data, int offset, int length, long arrivalNs) {
      require(open && connection == peer, "payloads come from the peer that was announced");
      require(listening, "a send never calls the listener");
      payloads.add(Arrays.copyOfRange(data, offset, offset + length));
      return ReceiveStatus.ACCEPTED;
    }

    @Override
    public void closed(TransportPeer connection, CloseReason reason) {
      require(open && connection == peer, "only an open connection closes, not with " + reason);
      open = false;
      end = reason;
    }
  }

  private final Transport server;
  private final ClientTransport client;
  private final Runnable step;
  private final Side serverSide = new Side();
  private final Side clientSide = new Side();

  private TransportContract(Transport server, ClientTransport client, Runnable step) {
    this.server = server;
    this.client = client;
    this.step = step;
  }

  /**
   * Connects a fresh client to a fresh server, checks both directions, and closes both.
   *
   * @param step lets a few milliseconds pass, really or in virtual time, and pumps whatever {@link
   *     Transport#poll} does not
   */
  public static void verify(Transport server, ClientTransport client, Runnable step) {
    try (server;
        client) {
      new TransportContract(server, client, step).run();
    }
  }

  private void run() {
    server.start(serverSide);
    client.start(clientSide);
    client.connect();
    until(() -> serverSide.open && clientSide.open, "both sides hear of the connection");
    for (Side from : List.of(clientSide, serverSide)) {
      Side to = from == clientSide ? serverSide : clientSide;
      checkReliable(from, to);
      checkUnreliable(from, to);
    }
    checkBackPressure();
    byte[] last = payload(0, 0, 100);
    send(clientSide, Channel.EVENTS, last);
    client.disconnect(clientSide.peer);
    until(() -> has(serverSide, last), "what was sent before a disconnect arrives");
    // Disconnecting is optional. A transport that has it refuses sends from then on.
    if (clientSide.peer.sendUnreliable(last, 0, last.length) == SendStatus.CLOSED) {
      until(() -> !serverSide.open && !clientSide.open, "both sides hear of a disconnect");
    }
  }

  private void checkReliable(Side from, Side to) {
    Channel[] channels = Channel.values();
    to.payloads.clear();
    for (int n = 0; n < MESSAGES; n++) {
      send(from, channels[n % channels.length], numbered(n));
    }
    until(() -> to.payloads.size() >= MESSAGES, "every reliable payload arrives");
    int[] expected = {0, 1, 2, 3};
    for (byte[] payload : to.payloads) {
      int channel = payload.length == 0 ? 0 : payload[0] & 3;
      require(
          Arrays.equals(payload, numbered(expected[channel])),
          "reliable payloads are copied, and arrive once, whole and in their channel's order");
      expected[channel] += channels.length;
    }
  }

  private void checkUnreliable(Side from, Side to) {
    int max = from.peer.maxUnreliablePayload();
    require(max >= MIN_UNRELIABLE, "the largest unreliable payload is at least " + MIN_UNRELIABLE);
    byte[] over = payload(0, 1, max + 1);
    require(
        from.peer.sendUnreliable(over, 0, over.length) == SendStatus.TOO_LARGE,
        "one byte over the largest unreliable payload is TOO_LARGE");
    to.payloads.clear();
    until(
        () -> from.peer.sendUnreliable(over, 1, max) == SendStatus.SENT && !to.payloads.isEmpty(),
        "the largest unreliable payload is SENT, and sometimes arrives");
    require(
        has(to, Arrays.copyOfRange(over, 1, over.length)), "an unreliable payload arrives whole");
    for (int i = 0; i < 200; i++) {
      pump();
    }
  }

  private void checkBackPressure() {
    byte[] block = payload(0, 2, MIN_RELIABLE);
    serverSide.payloads.clear();
    int taken = 0;
    while (clientSide.peer.sendReliable(Channel.EVENTS, block, 0, block.length)
        == SendStatus.SENT) {
      require((long) ++taken * block.length < UNBOUNDED_BYTES, "a send queue has a limit");
    }
    int total = taken;
    until(() -> serverSide.payloads.size() >= total, "a full queue loses nothing that it took");
  }

  /** Sends from the middle of a buffer that is overwritten afterwards. */
  private void send(Side from, Channel channel, byte[] payload) {
    byte[] buffer = new byte[payload.length + 2];
    System.arraycopy(payload, 0, buffer, 1, payload.length);
    until(
        () -> from.peer.sendReliable(channel, buffer, 1, payload.length) == SendStatus.SENT,
        "a reliable payload of " + payload.length + " bytes is SENT");
    Arrays.fill(buffer, (byte) 0);
  }

  private void until(BooleanSupplier done, String promise) {
    for (int steps = 0; !done.getAsBoolean(); steps++) {
      require(steps < MAX_STEPS, promise);
      pump();
    }
  }

  private void pump() {
    clientSide.peer.flush();
    serverSide.peer.flush();
    clientSide.listening = true;
    serverSide.listening = true;
    client.flush();
    server.flush();
    step.run();
    client.poll();
    server.poll();
    clientSide.listening = false;
    serverSide.listening = false;
  }

  private static boolean has(Side side, byte[] payload) {
    return side.payloads.stream().anyMatch(each -> Arrays.equals(each, payload));
  }

  private static byte[] numbered(int n) {
    return payload(n & 3, n, n % 50 == 1 ? MIN_RELIABLE : n);
  }

  private static byte[] payload(int channel, int seed, int length) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    if (length > 0) {
      bytes[0] = (byte) channel;
    }
    return bytes;
  }

  private static void require(boolean kept, String promise) {
    if (!kept) {
      throw new AssertionError("The transport breaks a promise: " + promise);
    }
  }
}
