package dev.laglab.testkit.containers;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;

/**
 * What one direction of a link had done at one moment, in datagrams. Received plus duplicated is
 * delivered plus dropped plus in flight.
 */
public final class Counters {
  private final JsonNode json;

  Counters(JsonNode json) {
    this.json = json;
  }

  /** Returns how many arrived at the proxy. */
  public long received() {
    return json.required("received").asLong();
  }

  /** Returns how many extra copies were made. */
  public long duplicated() {
    return json.required("duplicated").asLong();
  }

  /** Returns how many left the proxy, extra copies included. */
  public long delivered() {
    return json.required("delivered").asLong();
  }

  /** Returns how many were dropped, for any cause. */
  public long dropped() {
    return sum("dropped") + droppedUnasked();
  }

  /** Returns how many of the drops no setting asked for, such as those at the memory cap. */
  public long droppedUnasked() {
    return sum("unasked");
  }

  /** Returns how many the link still holds. */
  public long inFlight() {
    return json.required("in_flight").asLong();
  }

  /** Returns the mean of the delays given, queueing included. */
  public Duration meanDelay() {
    return Duration.ofNanos(Math.round(json.requiredAt("/delay_ms/mean").asDouble() * 1e6));
  }

  /** Returns every figure that the proxy gave, for people to read. */
  @Override
  public String toString() {
    return json.toString();
  }

  private long sum(String causes) {
    long sum = 0;
    for (JsonNode count : json.required(causes)) {
      sum += count.asLong();
    }
    return sum;
  }
}
