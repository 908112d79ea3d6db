package dev.laglab.netcode.session;

import dev.laglab.netcode.transport.Channel;
import java.util.Objects;
import java.util.function.Supplier;

/** A kind of message: its byte on the wire, its channel and its delivery. Immutable. */
public final class MessageType<M extends Message> {
  /** The lowest wire byte for games. Those below are the library's. */
  public static final int FIRST_ID = 16;

  private final int id;
  private final Channel channel;
  private final Delivery delivery;
  private final Supplier<M> factory;
  private final String name;

  private MessageType(int id, Channel channel, Delivery delivery, Supplier<M> factory) {
    String className = factory.get().getClass().getName();
    this.name =
        className.substring(Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
    if (id < FIRST_ID || id > 255) {
      throw new IllegalArgumentException("The id of " + name + " must be 16 to 255, not " + id);
    }
    this.id = id;
    this.channel = Objects.requireNonNull(channel, "channel");
    this.delivery = Objects.requireNonNull(delivery, "delivery");
    this.factory = factory;
  }

  /**
   * Declares a type with its channel's usual delivery: unreliable for input, sequenced for
   * snapshots, reliable for events and control.
   *
   * @param id 16 to 255; keep it for as long as old builds are around
   */
  public static <M extends Message> MessageType<M> of(
      int id, Channel channel, Supplier<M> factory) {
    Delivery usual =
        switch (channel) {
          case INPUT -> Delivery.UNRELIABLE;
          case SNAPSHOT -> Delivery.SEQUENCED;
          case EVENTS, CONTROL -> Delivery.RELIABLE;
        };
    return of(id, channel, usual, factory);
  }

  /** Declares a type with any delivery. Both sides must declare it alike. */
  public static <M extends Message> MessageType<M> of(
      int id, Channel channel, Delivery delivery, Supplier<M> factory) {
    return new MessageType<>(id, channel, delivery, factory);
  }

  /** Returns the wire byte. */
  public int id() {
    return id;
  }

  /** Returns the channel. */
  public Channel channel() {
    return channel;
  }

  /** Returns the delivery. */
  public Delivery delivery() {
    return delivery;
  }

  M newMessage() {
    return factory.get();
  }

  @Override
  public String toString() {
    return name + " (type " + id + ")";
  }
}
