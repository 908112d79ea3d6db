package dev.laglab.netcode.replication;

import dev.laglab.netcode.prediction.Reconciler;
import dev.laglab.netcode.prediction.State;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Joins a predicted object to the game's reconciler. */
final class Prediction<S extends State<S>> {
  private final Reconciler<S, ?> reconciler;
  private final S state;
  private final BiConsumer<S, ? super ClientObject> read;
  private long fedTick = -1;

  Prediction(Reconciler<S, ?> reconciler, S state, BiConsumer<S, ? super ClientObject> read) {
    this.reconciler = Objects.requireNonNull(reconciler, "reconciler");
    this.state = Objects.requireNonNull(state, "state");
    this.read = Objects.requireNonNull(read, "read");
  }

  void feed(ClientObject object) {
    if (!object.isPredicted()) {
      fedTick = -1;
    } else if (object.tick > fedTick) {
      if (fedTick < 0) {
        reconciler.reset();
      }
      fedTick = object.tick;
      read.accept(state, object);
      if (reconciler.correct(fedTick, state) == Reconciler.Outcome.CORRECTED && object.teleported) {
        reconciler.snap();
      }
    }
  }
}
