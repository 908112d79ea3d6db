package dev.laglab.agent.weave;

import dev.laglab.agent.bridge.NettyHook;
import net.bytebuddy.asm.Advice;

/** Code that is copied into Netty. It may name nothing of ours but the bridge. */
final class NettyAdvice {
  private NettyAdvice() {}

  interface Opening {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object context) {
      NettyHook.hook.opening(context);
    }
  }

  interface Write {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.This Object context,
        @Advice.Argument(1) Object message,
        @Advice.Argument(2) Object promise) {
      return NettyHook.hook.write(context, message, promise);
    }
  }

  interface Flush {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object context) {
      NettyHook.hook.flush(context);
    }
  }

  interface Read {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.This Object context, @Advice.Argument(1) Object message) {
      return NettyHook.hook.read(context, message);
    }
  }

  interface Closing {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object channel) {
      NettyHook.hook.closing(channel);
    }
  }
}
