package dev.laglab.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
  private final List<String> warnings = new ArrayList<>();

  @Test
  void krutVariablesKeepTheirOwnUnits() {
    assertThat(
            read(
                Map.of(
                    "KRUT_NET_LAG_MS",
                    "100",
                    "KRUT_NET_JITTER_MS",
                    "5",
                    "KRUT_NET_LOSS",
                    "0.02",
                    "KRUT_NET_REORDER",
                    "0,01",
                    "KRUT_NET_DUP",
                    "1",
                    "KRUT_NET_BURST",
                    "4",
                    "KRUT_NET_BW_KBIT",
                    "64",
                    "KRUT_NET_OUTAGES",
                    "15:1,30:5",
                    "KRUT_NET_SEED",
                    "3",
                    "KRUT_NET_DATAGRAM",
                    "1")))
        .hasToString(
            "delay=50ms,jitter=2.5ms,loss=2%,burst=4,reorder=1%,duplicate=100%,down-rate=64kbit,outage=15s+1s,30s+5s,seed=3");
    assertThat(warnings).isEmpty();
  }

  @Test
  void laglabVariablesBeatKrutsAndEmptyOnesAreAbsent() {
    assertThat(
            read(
                Map.of(
                    "KRUT_NET_PROFILE",
                    "gate",
                    "KRUT_NET_LAG_MS",
                    "400",
                    "LAGLAB_UP_DELAY",
                    "10",
                    "LAGLAB_LOSS",
                    "")))
        .hasToString("up-delay=10ms,down-delay=200ms,jitter=5ms,loss=2%");
  }

  @Test
  void anUnknownVariableIsAWarningAndABadValueAnError() {
    assertThat(
            read(
                Map.of(
                    "LAGLAB_DEALY",
                    "5",
                    "KRUT_NET_LAG",
                    "5",
                    "LAGLAB_LISTEN",
                    "9000",
                    "PATH",
                    "/")))
        .hasToString("profile=clean");
    assertThat(warnings)
        .hasSize(2)
        .anyMatch(w -> w.endsWith("LAGLAB_DELAY"))
        .anyMatch(w -> w.endsWith("KRUT_NET_LAG_MS"));
    assertThatThrownBy(() -> read(Map.of("LAGLAB_LOSS", "0.02")))
        .hasMessageStartingWith("LAGLAB_LOSS: ");
    assertThatThrownBy(() -> read(Map.of("KRUT_NET_LOSS", "2")))
        .hasMessageContainingAll("KRUT_NET_LOSS: ", "fraction of 1");
  }

  private LinkSettings read(Map<String, String> variables) {
    return LinkSettings.clean().withEnvironment(variables, warnings::add);
  }
}
