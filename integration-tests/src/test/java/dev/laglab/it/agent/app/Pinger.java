package dev.laglab.it.agent.app;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps several kinds of socket open. For each line on stdin it prints the line, and the shortest
 * round trip of any of them.
 */
public final class Pinger {
  private Pinger() {}

  public static void main(String[] arguments) throws Exception {
    InetSocketAddress server = Manners.loopback(Integer.parseInt(arguments[0]));
    List<Wire> wires = new ArrayList<>();
    wires.add(SocketWire.of(new DatagramSocket(), server, false, 0));
    wires.add(new ChannelWire(server, ChannelWire.Call.WRITE, ChannelWire.Wait.SELECTOR, true));
    for (String transport : List.of(arguments).subList(1, arguments.length)) {
      wires.add(Transports.open(transport, server, false));
    }
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      long shortestNs = Long.MAX_VALUE;
      for (Wire wire : wires) {
        long startNs = System.nanoTime();
        wire.send(new byte[8]);
        wire.receive();
        shortestNs = Math.min(shortestNs, System.nanoTime() - startNs);
      }
      System.out.println(line + " " + shortestNs / 1_000_000);
    }
    System.exit(0);
  }
}
