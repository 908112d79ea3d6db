package dev.laglab.it.agent.app;

import java.nio.channels.DatagramChannel;
import net.bytebuddy.ByteBuddy;
import org.mockito.Mockito;

/** Has Mockito redefine classes that the agent's sockets inherit from, and then sends. */
public final class Mocker {
  private Mocker() {}

  public static void main(String[] arguments) throws Exception {
    DatagramChannel real = DatagramChannel.open();
    DatagramChannel mock = Mockito.mock(real.getClass());
    Mockito.when(mock.isConnected()).thenReturn(true);
    System.out.println(
        mock.isConnected()
            + " "
            + ByteBuddy.class.getProtectionDomain().getCodeSource().getLocation());
    Sender.send(
        SocketWire.of(real.socket(), Manners.loopback(Integer.parseInt(arguments[0])), false, 0),
        3);
  }
}
