package dev.laglab.examples.demo;

import dev.laglab.netcode.session.Session;
import java.util.function.BooleanSupplier;

/** A server or a client, as something to run in real or in virtual time. */
interface Actor {
  Session session();

  /** Runs one frame, and returns when the next is due. */
  long frame();

  /** Runs in real time until told to stop, then closes the session. */
  default void runUntil(BooleanSupplier done) {
    try (Session session = session()) {
      while (!done.getAsBoolean()) {
        session.waitUntil(frame());
      }
    }
  }
}
