package dev.laglab.proxy.internal.relay;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.Route;
import dev.laglab.proxy.internal.io.Failures;
import dev.laglab.proxy.internal.io.KernelDrops;
import dev.laglab.proxy.internal.io.Loop;
import dev.laglab.proxy.internal.io.UdpSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicLong;

/** What the parts of one running route share. */
record RouteContext(
    RouteSpec spec,
    Route route,
    Target target,
    Warnings warnings,
    Loop loop,
    HeldMemory memory,
    Tap tap,
    KernelDrops kernel,
    AtomicLong upKernelDrops,
    AtomicLong downKernelDrops) {

  /** Opens a socket that reads one direction, and has the kernel's drops at it counted. */
  UdpSocket open(
      InetSocketAddress address, boolean shared, Direction reads, UdpSocket.Receiver receiver)
      throws IOException {
    UdpSocket socket = UdpSocket.open(loop, address, shared, receiver);
    kernel.watch(socket, kernelDrops(reads));
    return socket;
  }

  void close(UdpSocket socket) {
    kernel.forget(socket);
    socket.close();
  }

  boolean isTapped() {
    return tap != Tap.NONE;
  }

  AtomicLong kernelDrops(Direction direction) {
    return direction == Direction.UP ? upKernelDrops : downKernelDrops;
  }

  void readFailed(Throwable cause) {
    warnings.warn(
        Warnings.Kind.READ_ERROR, () -> "reading a datagram failed: " + Failures.reason(cause));
  }
}
