package dev.laglab.it.containers;

import static dev.laglab.it.Commands.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Dockerfile. */
@Tag("containers")
class ImagesTest {
  @Test
  void filesThatOnlyTheirOwnerMayReadMakeAWorkingImage(@TempDir Path context) throws Exception {
    Map<String, String> variables = Docker.requireImages();
    for (String line : Files.readAllLines(Machine.ROOT.resolve(".dockerignore"))) {
      if (line.startsWith("!")) {
        Path copy = context.resolve(line.substring(1));
        Files.createDirectories(copy.getParent());
        Files.copy(Machine.ROOT.resolve(line.substring(1)), copy);
        Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
      }
    }
    Files.copy(Machine.ROOT.resolve("Dockerfile"), context.resolve("Dockerfile"));

    String image = run(variables, "docker", "build", "-q", "--build-arg=BASE", context.toString());
    try {
      assertThat(run("docker", "run", "--rm", "--network=none", image, "--version"))
          .startsWith("laglab ");
    } finally {
      run("docker", "rmi", image);
    }
  }
}
