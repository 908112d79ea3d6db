package dev.laglab.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.github.dockerjava.api.model.Capability;
import dev.laglab.it.Child;
import dev.laglab.it.Machine;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** The pod of deploy/kubernetes.yaml, played by two containers in one network namespace. */
@Tag("containers")
class SidecarTest {
  @Test
  void theServicesPortLeadsThroughTheSidecarWhichCanBeScraped() throws Exception {
    Docker.requireImages();
    List<JsonNode> manifest =
        new ObjectMapper(new YAMLFactory())
            .readerFor(JsonNode.class)
            .<JsonNode>readValues(Machine.ROOT.resolve("deploy/kubernetes.yaml").toFile())
            .readAll();
    JsonNode pod = manifest.get(0).requiredAt("/spec/template");
    JsonNode sidecar = pod.requiredAt("/spec/initContainers/0");
    JsonNode annotations = pod.requiredAt("/metadata/annotations");
    int scrapePort = annotations.required("prometheus.io/port").asInt();
    int gamePort = manifest.get(1).requiredAt("/spec/ports/0/targetPort").asInt();

    try (GenericContainer<?> proxy = container(sidecar);
        GenericContainer<?> server = container(pod.requiredAt("/spec/containers/0"))) {
      proxy
          .withExposedPorts(scrapePort)
          .waitingFor(Wait.forHttp(sidecar.requiredAt("/startupProbe/httpGet/path").asText()))
          .start();
      String podNetwork = "container:" + proxy.getContainerId();
      server.withNetworkMode(podNetwork).waitingFor(Wait.forLogMessage("ready .*\\n", 1)).start();

      try (Child player = Docker.knock(podNetwork, "127.0.0.1:" + gamePort)) {
        assertThat(player.awaitExit()).as(player::toString).isZero();
      }
      String path = annotations.required("prometheus.io/path").asText();
      URI metrics =
          URI.create("http://" + proxy.getHost() + ":" + proxy.getMappedPort(scrapePort) + path);
      try (InputStream text = metrics.toURL().openStream()) {
        assertThat(new String(text.readAllBytes(), StandardCharsets.UTF_8))
            .containsPattern("laglab_delivered_datagrams_total\\{direction=\"down\".*\\} [1-9]")
            .containsPattern("laglab_asked_delay_seconds\\{.*\\} 0.05\\n");
      }
      assertThat(proxy.getLogs()).contains("transport=epoll");
    }
  }

  private static GenericContainer<?> container(JsonNode spec) {
    GenericContainer<?> container =
        new GenericContainer<>(spec.required("image").asText().replace("latest", Docker.TAG));
    for (JsonNode variable : spec.required("env")) {
      container.addEnv(variable.required("name").asText(), variable.path("value").asText("secret"));
    }
    for (JsonNode mount : spec.path("volumeMounts")) {
      container.withTmpFs(Map.of(mount.required("mountPath").asText(), "rw,exec,mode=1777"));
    }
    boolean readOnly = spec.requiredAt("/securityContext/readOnlyRootFilesystem").asBoolean();
    return container.withCreateContainerCmdModifier(
        command ->
            command.getHostConfig().withReadonlyRootfs(readOnly).withCapDrop(Capability.ALL));
  }
}
