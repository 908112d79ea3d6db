package dev.laglab.agent.weave;

import dev.laglab.agent.bridge.SendHook;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Code that is copied into the JDK's send paths. It may name nothing of ours but the bridge. */
final class SendAdvice {
  private SendAdvice() {}

  interface Opened {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This DatagramChannel channel, @Advice.FieldValue("fd") FileDescriptor fd) {
      SendHook.hook.opened(channel, fd);
    }
  }

  interface Writing {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This DatagramChannel channel,
        @Advice.FieldValue("fd") FileDescriptor fd,
        @Advice.FieldValue("localAddress") InetSocketAddress local,
        @Advice.Return SocketAddress connected) {
      SendHook.hook.writing(channel, fd, local, connected);
    }
  }

  @SuppressWarnings("UnusedVariable") // To assign the parameter is to set the result.
  interface Send {
    @Advice.OnMethodEnter(skipOn = Number.class)
    static @Nullable Object enter(
        @Advice.Argument(0) FileDescriptor fd,
        @Advice.Argument(1) ByteBuffer source,
        @Advice.Argument(2) InetSocketAddress target)
        throws IOException {
      return SendHook.hook.send(fd, source, target);
    }

    @Advice.OnMethodExit(onThrowable = IOException.class)
    static void exit(
        @Advice.Enter Object outcome,
        @Advice.Return(readOnly = false) int sent,
        @Advice.Thrown Throwable thrown) {
      if (outcome instanceof Number taken) {
        sent = taken.intValue();
      } else if (outcome != null && (thrown != null || sent < 0)) {
        ((Runnable) outcome).run();
      }
    }
  }

  /** Goes with the exit of {@link Send}. */
  interface Write {
    @Advice.OnMethodEnter(skipOn = Number.class)
    static @Nullable Object enter(
        @Advice.Argument(0) FileDescriptor fd,
        @Advice.Argument(1) ByteBuffer source,
        @Advice.Argument(3) Object dispatcher)
        throws IOException {
      return dispatcher.getClass() == SendHook.datagramDispatcher
          ? SendHook.hook.send(fd, source, null)
          : null;
    }
  }

  @SuppressWarnings("UnusedVariable")
  interface Gather {
    @Advice.OnMethodEnter(skipOn = Number.class)
    static @Nullable Object enter(
        @Advice.Argument(0) FileDescriptor fd,
        @Advice.Argument(1) ByteBuffer[] sources,
        @Advice.Argument(2) int offset,
        @Advice.Argument(3) int length,
        @Advice.Argument(4) Object dispatcher)
        throws IOException {
      return dispatcher.getClass() == SendHook.datagramDispatcher
          ? SendHook.hook.gather(fd, sources, offset, length)
          : null;
    }

    @Advice.OnMethodExit(onThrowable = IOException.class)
    static void exit(
        @Advice.Enter Object outcome,
        @Advice.Return(readOnly = false) long sent,
        @Advice.Thrown Throwable thrown) {
      if (outcome instanceof Number taken) {
        sent = taken.longValue();
      } else if (outcome != null && (thrown != null || sent < 0)) {
        ((Runnable) outcome).run();
      }
    }
  }

  interface Closing {
    @Advice.OnMethodEnter
    static void enter(@Advice.FieldValue("fd") FileDescriptor fd) {
      SendHook.hook.closing(fd);
    }
  }

  interface Released {
    @Advice.OnMethodExit
    static void exit(@Advice.FieldValue("fd") FileDescriptor fd, @Advice.Return boolean closed) {
      if (closed) {
        SendHook.hook.released(fd);
      }
    }
  }

  interface LegacySend {
    @Advice.OnMethodEnter(skipOn = Number.class)
    static @Nullable Object enter(
        @Advice.This Object socket, @Advice.Argument(0) DatagramPacket packet) throws IOException {
      return SendHook.hook.legacySend(socket, packet);
    }

    @Advice.OnMethodExit(onThrowable = IOException.class)
    static void exit(@Advice.Enter Object outcome, @Advice.Thrown Throwable thrown) {
      if (outcome != null && thrown != null) {
        ((Runnable) outcome).run();
      }
    }
  }

  interface LegacyClosing {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object socket) {
      SendHook.hook.legacyClosing(socket);
    }
  }
}
