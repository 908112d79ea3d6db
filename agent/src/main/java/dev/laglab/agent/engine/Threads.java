package dev.laglab.agent.engine;

/** Starts the agent's threads. */
public final class Threads {
  private Threads() {}

  /**
   * Starts a daemon that takes nothing over from the calling thread. It is in the root group, where
   * an application that interrupts or awaits its own threads does not come across it.
   */
  public static Thread start(String name, Runnable work) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, work, "laglab-" + name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    thread.start();
    return thread;
  }
}
