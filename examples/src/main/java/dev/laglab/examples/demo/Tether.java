package dev.laglab.examples.demo;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Ends a child when its launcher is gone, however that ended: the child's standard input closes.
 * The launcher may write there the ids of other children, which are then ended too.
 */
final class Tether {
  private Tether() {}

  static void start() {
    Thread thread = new Thread(Tether::watch, "tether");
    thread.setDaemon(true);
    thread.start();
  }

  private static void watch() {
    List<ProcessHandle> siblings = new ArrayList<>();
    try {
      // A handle knows its process's start time, so it cannot end another that reuses the id.
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
          .lines()
          .forEach(id -> ProcessHandle.of(Long.parseLong(id)).ifPresent(siblings::add));
    } finally {
      siblings.forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(1);
    }
  }
}
