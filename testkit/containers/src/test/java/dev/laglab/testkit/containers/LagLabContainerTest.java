package dev.laglab.testkit.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.laglab.link.Direction;
import dev.laglab.link.LinkSettings;
import org.junit.jupiter.api.Test;

/** What needs no engine. The integration tests run the container. */
class LagLabContainerTest {
  private final LagLabContainer proxy = new LagLabContainer("laglab-proxy");

  @Test
  void theLastLinkAndTheTargetBecomeVariables() {
    proxy
        .withLink(LinkSettings.profile("bad"))
        .withLink(LinkSettings.parse("down-rate=1mbit,seed=7"))
        .withTarget("::1", 7777)
        .withExposedPorts(9000)
        .configure();
    assertThat(proxy.getEnvMap())
        .containsEntry("LAGLAB_TO", "[::1]:7777")
        .containsEntry("LAGLAB_DOWN_RATE", "1mbit")
        .containsEntry("LAGLAB_SEED", "7")
        .doesNotContainKey("LAGLAB_LOSS");
    assertThat(proxy.getExposedPorts()).containsExactly(9000, 8474);
  }

  @Test
  void aSecondStartKeepsNothingOfTheFirstLink() {
    proxy.withTarget("server", 7777).withEnv("LAGLAB_SEED", "7");
    proxy.withLink(LinkSettings.profile("bad")).configure();
    proxy.withLink(LinkSettings.parse("delay=1ms")).configure();
    assertThat(proxy.getEnvMap())
        .containsEntry("LAGLAB_DELAY", "1ms")
        .containsEntry("LAGLAB_SEED", "7")
        .doesNotContainKeys("LAGLAB_JITTER", "LAGLAB_LOSS");
  }

  @Test
  void aMissingStepIsNamed() {
    assertThatIllegalStateException()
        .isThrownBy(proxy::configure)
        .withMessageContaining("withTarget");
    assertThatIllegalStateException()
        .isThrownBy(proxy::getUdpAddress)
        .withMessageContaining("start()");
    assertThatIllegalStateException()
        .isThrownBy(() -> proxy.counters(Direction.UP))
        .withMessageContaining("start()");
  }
}
