package dev.laglab.netcode.replication;

import dev.laglab.netcode.prediction.Reconciler;
import dev.laglab.netcode.prediction.State;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An object as a client shows it. Its values change only inside {@link ClientWorld#update}. Once
 * removed it stays so: an object that comes back into view is a new instance with the same id.
 */
public final class ClientObject extends WorldObject<ClientObject> {
  final Replica replica;
  long tick = -1;
  long changed;
  boolean teleported;
  boolean destroyed;

  /** Whether the game has set a field since the last report. */
  boolean unreported;

  private final int playerId;

  private @Nullable Prediction<?> prediction;

  ClientObject(Replica replica, Tree<ClientObject> tree, int playerId) {
    super(replica.id, replica.type, tree);
    this.replica = replica;
    this.playerId = playerId;
    this.parts = new double[type.partsAt[type.fields.length]];
  }

  /** Returns the server's tick of the newest values that the object has taken. */
  public long tick() {
    return tick;
  }

  /** In a Modify: returns whether a field has changed. In an Add, all have. */
  public boolean changed(Field field) {
    return (changed & (1L << type.indexOf(field))) != 0;
  }

  /** In a Modify: returns whether the object has another parent. */
  public boolean parentChanged() {
    return (changed & ObjectType.PARENT) != 0;
  }

  /** In a Modify: returns whether the server has reassigned, teleported or overruled the object. */
  public boolean controlChanged() {
    return (changed & ObjectType.CONTROL) != 0;
  }

  /** In a Modify: returns whether the object has jumped. */
  public boolean wasTeleported() {
    return teleported;
  }

  /**
   * From its Remove on: returns whether the server removed it. If not, it only went out of view.
   */
  public boolean wasDestroyed() {
    return destroyed;
  }

  /** Returns whether this client is to predict the object from its inputs. */
  public boolean isPredicted() {
    return isDynamic() && !isClientOwned();
  }

  /** Returns whether this client owns the object, and may set its owner fields. */
  public boolean isOwned() {
    return isDynamic() && isClientOwned();
  }

  @Override
  public boolean isDynamic() {
    return ownerId() == playerId;
  }

  /**
   * Feeds a reconciler, which is reset first, with the server's state on every snapshot tick for as
   * long as this client predicts the object. A teleport is shown without easing.
   *
   * @param state a spare instance, for {@code read} to fill from the object's fields
   */
  public <S extends State<S>> void predictWith(
      Reconciler<S, ?> reconciler, S state, BiConsumer<S, ? super ClientObject> read) {
    prediction = new Prediction<>(reconciler, state, read);
    feedPrediction();
  }

  @Override
  ClientObject self() {
    return this;
  }

  @Override
  void requireSettable(int field) {
    requirePresent();
    if (!isOwned()) {
      throw new IllegalStateException(this + " is not owned by this client");
    }
    if ((type.ownerFields & (1L << field)) == 0) {
      throw new IllegalArgumentException(type.fields[field] + " is no owner field of " + type);
    }
  }

  @Override
  void changedByGame(int field) {
    unreported = true;
    Smoother.snap(this, 1L << field);
  }

  void feedPrediction() {
    if (prediction != null) {
      prediction.feed(this);
    }
  }

  /** Takes the values that have come due, but for those that this client simulates. */
  void take(long fields) {
    int[] due = replica.words;
    boolean inCharge = isOwned() && type.differences(ObjectType.CONTROL, due, words) == 0;
    long offered =
        inCharge ? fields & ~type.ownerFields : fields | (isOwned() ? type.ownerFields : 0);
    long differing = type.differences(offered, due, words);
    teleported |= due[ControlField.JUMPS] != words[ControlField.JUMPS];
    type.copy(differing, due, words);
    wrote(differing);
    changed |= differing;
    tick = replica.appliedTick;
  }
}
