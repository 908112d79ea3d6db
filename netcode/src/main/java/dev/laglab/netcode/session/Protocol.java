package dev.laglab.netcode.session;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a server and its clients must agree on: application, version and messages. Immutable. */
public final class Protocol {
  private static final int DEFAULT_HEADER_BYTE = 0xD7;

  private final String application;
  private final int version;
  private final int headerByte;
  private final List<MessageType<?>> types;

  private Protocol(String application, int version, int headerByte, List<MessageType<?>> types) {
    this.application = application;
    this.version = version;
    this.headerByte = headerByte;
    this.types = types;
  }

  /**
   * Describes a game's protocol.
   *
   * @param application 1 to 64 bytes that tell this game from others
   * @param version a server admits only its own version. Adding a message type needs no new one: a
   *     peer skips the types that it does not know.
   */
  public static Protocol of(String application, int version, MessageType<?>... types) {
    Hello.requireLine("application", application);
    Map<Integer, MessageType<?>> byId = new HashMap<>();
    for (MessageType<?> type : types) {
      MessageType<?> earlier = byId.put(type.id(), type);
      if (earlier != null) {
        throw new IllegalArgumentException(earlier + " and " + type + " have the same id");
      }
    }
    return new Protocol(application, version, DEFAULT_HEADER_BYTE, List.of(types));
  }

  /**
   * Returns this protocol with another first byte for the library's payloads (0xD7 by default).
   * Payloads of the game's own on the same connection must start with any other.
   */
  public Protocol withHeaderByte(int headerByte) {
    if (headerByte < 0 || headerByte > 255) {
      throw new IllegalArgumentException("headerByte must be 0 to 255, not " + headerByte);
    }
    return new Protocol(application, version, headerByte, types);
  }

  /** Returns the application id. */
  public String application() {
    return application;
  }

  /** Returns the version. */
  public int version() {
    return version;
  }

  /** Returns the first byte of every payload of the library. */
  public int headerByte() {
    return headerByte;
  }

  /** Returns the message types. */
  public List<MessageType<?>> types() {
    return types;
  }
}
