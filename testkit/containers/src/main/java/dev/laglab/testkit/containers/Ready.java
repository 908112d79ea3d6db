package dev.laglab.testkit.containers;

import java.io.UncheckedIOException;
import org.testcontainers.containers.ContainerLaunchException;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;

/** Waits for the route. Testcontainers' own strategies go on waiting after the proxy has exited. */
final class Ready extends AbstractWaitStrategy {
  private static final long POLL_MS = 100;

  private final ControlPort control;

  Ready(ControlPort control) {
    this.control = control;
  }

  @Override
  protected void waitUntilReady() {
    long startNs = System.nanoTime();
    while (true) {
      try {
        control.send("GET", "", null);
        return;
      } catch (UncheckedIOException e) {
        if (!waitStrategyTarget.isRunning()) {
          throw new ContainerLaunchException("The proxy has exited");
        }
        if (System.nanoTime() - startNs > startupTimeout.toNanos()) {
          throw new ContainerLaunchException("The proxy did not answer in " + startupTimeout, e);
        }
      }
      try {
        Thread.sleep(POLL_MS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ContainerLaunchException("Interrupted while the proxy was starting", e);
      }
    }
  }
}
