package dev.laglab.testkit.junit;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.simulation.VirtualNetwork;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.opentest4j.TestAbortedException;

/** One run of a test: it hands out the link, cleans up, and tells how to replay a failure. */
final class Run implements TestTemplateInvocationContext, ParameterResolver, AfterEachCallback {
  private final String name;
  private final String scenario;
  private final long seed;
  private final TestLink link;
  private @Nullable VirtualNetwork network;

  Run(String name, String scenario, LinkSettings settings) {
    this.name = name;
    this.scenario = scenario;
    this.seed = settings.seed().orElseThrow();
    this.link = new TestLink(settings);
  }

  @Override
  public String getDisplayName(int invocationIndex) {
    return name + ", seed " + seed;
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(this);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == TestLink.class || type == VirtualNetwork.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (parameter.getParameter().getType() == TestLink.class) {
      return link;
    }
    if (network == null) {
      network = new VirtualNetwork(link.settings());
    }
    return network;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    List<String> summaries = new ArrayList<>(link.close());
    Throwable failure = context.getExecutionException().orElse(null);
    if (failure == null || failure instanceof TestAbortedException) {
      return;
    }
    if (network != null) {
      summaries.add(network.summary());
    }
    String replay =
        "LagLab: failed on "
            + link.settings()
            + (scenario.isEmpty() ? "" : " with the scenario " + scenario)
            + "; replay with \"-D"
            + Runs.LINK_PROPERTY
            + "="
            + name
            + "\" \"-D"
            + Runs.SEED_PROPERTY
            + "="
            + seed
            + "\"";
    // Some runners show only the exception, and some only the output.
    failure.addSuppressed(new Replay(replay));
    System.err.println(replay + "\n" + String.join("\n", summaries));
  }

  /** A note on a failure, which keeps its own type and its comparison. */
  private static final class Replay extends RuntimeException {
    private static final long serialVersionUID = 1;

    Replay(String message) {
      super(message, null, false, false);
    }
  }
}
