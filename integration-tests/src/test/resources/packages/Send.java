import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;

/** Sends itself the bytes 1 and 2, and prints the first that arrives. */
class Send {
  public static void main(String[] arguments) throws Exception {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      socket.send(new DatagramPacket(new byte[] {1}, 1, socket.getLocalSocketAddress()));
      socket.send(new DatagramPacket(new byte[] {2}, 1, socket.getLocalSocketAddress()));
      DatagramPacket first = new DatagramPacket(new byte[1], 1);
      socket.receive(first);
      System.out.println("first " + first.getData()[0]);
    }
  }
}
