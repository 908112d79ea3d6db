package dev.laglab.agent.weave;

import dev.laglab.agent.bridge.ReceiveHook;
import dev.laglab.agent.bridge.SendHook;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Selector;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Code that is copied into the JDK's receive paths. It may name nothing of ours but the bridge. */
@SuppressWarnings("UnusedVariable") // To assign the parameter is to set the result.
final class ReceiveAdvice {
  private ReceiveAdvice() {}

  interface Reading {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This DatagramChannel channel, @Advice.FieldValue("fd") FileDescriptor fd) {
      ReceiveHook.hook.reading(channel, fd);
    }
  }

  interface Receive {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable Number enter(
        @Advice.FieldValue("fd") FileDescriptor fd, @Advice.Argument(0) ByteBuffer target)
        throws IOException {
      return ReceiveHook.hook.receive(fd, target);
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Enter Number taken, @Advice.Return(readOnly = false) int read) {
      if (taken != null) {
        read = taken.intValue();
      }
    }
  }

  interface Sender {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable InetSocketAddress enter(@Advice.FieldValue("fd") FileDescriptor fd) {
      return ReceiveHook.hook.sender(fd);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Enter InetSocketAddress known,
        @Advice.Return(readOnly = false) InetSocketAddress sender) {
      if (known != null) {
        sender = known;
      }
    }
  }

  /** Goes with the exit of {@link Receive}. */
  interface Read {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable Number enter(
        @Advice.Argument(0) FileDescriptor fd,
        @Advice.Argument(1) ByteBuffer target,
        @Advice.Argument(3) Object dispatcher)
        throws IOException {
      return dispatcher.getClass() == SendHook.datagramDispatcher
          ? ReceiveHook.hook.scatter(fd, new ByteBuffer[] {target}, 0, 1)
          : null;
    }
  }

  interface Scatter {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable Number enter(
        @Advice.Argument(0) FileDescriptor fd,
        @Advice.Argument(1) ByteBuffer[] targets,
        @Advice.Argument(2) int offset,
        @Advice.Argument(3) int length,
        @Advice.Argument(4) Object dispatcher)
        throws IOException {
      return dispatcher.getClass() == SendHook.datagramDispatcher
          ? ReceiveHook.hook.scatter(fd, targets, offset, length)
          : null;
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Enter Number taken, @Advice.Return(readOnly = false) long read) {
      if (taken != null) {
        read = taken.longValue();
      }
    }
  }

  interface Descriptor {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) FileDescriptor fd) {
      fd = ReceiveHook.hook.descriptorToAwait(fd);
    }
  }

  interface DescriptorNumber {
    @Advice.OnMethodExit
    static void exit(
        @Advice.FieldValue("fd") FileDescriptor fd, @Advice.Return(readOnly = false) int number) {
      number = ReceiveHook.hook.numberToAwait(fd, number);
    }
  }

  interface Disconnected {
    @Advice.OnMethodExit
    static void exit(@Advice.FieldValue("fd") FileDescriptor fd) {
      ReceiveHook.hook.disconnected(fd);
    }
  }

  interface Selecting {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Selector selector) {
      ReceiveHook.hook.selecting(selector);
    }
  }
}
