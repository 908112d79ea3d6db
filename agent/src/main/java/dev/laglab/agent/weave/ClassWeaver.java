package dev.laglab.agent.weave;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Puts advice into one class, and notes which hooks took. It drives {@link Advice} directly, since
 * ByteBuddy's builders would double the time that the agent adds to start-up.
 */
final class ClassWeaver extends ClassVisitor {
  private final List<Hook> hooks;
  private final TypeDescription type;
  private final TypePool pool;
  private final Set<Hook> advised = new HashSet<>();
  private final Set<Hook> called = new HashSet<>();

  /** The new class, the hooks that are in it, and those whose methods it calls. */
  @SuppressWarnings("ArrayRecordComponent")
  record Result(byte[] bytes, Set<Hook> advised, Set<Hook> called) {}

  private ClassWeaver(ClassWriter writer, List<Hook> hooks, String name, TypePool pool) {
    super(OpenedClassReader.ASM_API, writer);
    this.hooks = hooks;
    this.pool = pool;
    this.type = pool.describe(name).resolve();
  }

  static Result weave(
      String name, byte[] original, @Nullable ClassLoader loader, List<Hook> hooks) {
    // A JDK newer than this ASM is still read: whether the hooks took is checked afterwards.
    ClassReader reader = OpenedClassReader.of(original, true);
    ClassFileLocator files =
        new ClassFileLocator.Compound(
            ClassFileLocator.Simple.of(name, original), ClassFileLocator.ForClassLoader.of(loader));
    TypePool pool =
        new TypePool.Default.WithLazyResolution(
            new TypePool.CacheProvider.Simple(), files, TypePool.Default.ReaderMode.FAST);
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassWeaver weaver = new ClassWeaver(writer, hooks, name, pool);
    reader.accept(weaver, 0);
    return new Result(writer.toByteArray(), weaver.advised, weaver.called);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor visitor = super.visitMethod(access, name, descriptor, signature, exceptions);
    for (Hook hook : hooks) {
      if (hook.fitsType(type.getName()) && hook.fitsMethod(name, descriptor)) {
        visitor = advice(hook).wrap(type, method(name, descriptor), visitor, context(), pool, 0, 0);
        advised.add(hook);
      }
    }
    return type.getName().equals(Hooks.CHANNEL) ? new CallFinder(visitor) : visitor;
  }

  private static Advice advice(Hook hook) {
    if (hook.advice() == SendAdvice.Write.class) {
      return Advice.to(hook.advice(), SendAdvice.Send.class);
    }
    return hook.advice() == ReceiveAdvice.Read.class
        ? Advice.to(hook.advice(), ReceiveAdvice.Receive.class)
        : Advice.to(hook.advice());
  }

  private MethodDescription method(String name, String descriptor) {
    for (MethodDescription method : type.getDeclaredMethods()) {
      if (method.getInternalName().equals(name) && method.getDescriptor().equals(descriptor)) {
        return method;
      }
    }
    throw new IllegalStateException("no description of " + name + descriptor);
  }

  private Implementation.Context context() {
    return Implementation.Context.Disabled.Factory.INSTANCE.make(
        type,
        new AuxiliaryType.NamingStrategy.Suffixing("unused"),
        TypeInitializer.None.INSTANCE,
        ClassFileVersion.JAVA_V17,
        ClassFileVersion.JAVA_V17,
        Implementation.Context.FrameGeneration.GENERATE);
  }

  private final class CallFinder extends MethodVisitor {
    CallFinder(MethodVisitor next) {
      super(OpenedClassReader.ASM_API, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      for (Hook hook : hooks) {
        if (hook.fitsMethod(name, descriptor) && hook.fitsType(owner.replace('/', '.'))) {
          called.add(hook);
        }
      }
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }
  }
}
