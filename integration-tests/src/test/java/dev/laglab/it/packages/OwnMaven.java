package dev.laglab.it.packages;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Maven with a local repository of its own, so that a test installs nothing into the user's. */
record OwnMaven(Path repository, Path settings) {
  /** The user's repository serves as a remote one, which spares most downloads. */
  private static final String SETTINGS =
      """
      <settings><profiles><profile>
        <id>seed</id>
        <activation><activeByDefault>true</activeByDefault></activation>
        <repositories><repository>%1$s</repository></repositories>
        <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
      </profile></profiles></settings>
      """;

  static OwnMaven in(Path folder) throws IOException {
    String seed =
        "<id>seed</id><url><![CDATA[%s]]></url><releases><checksumPolicy>ignore</checksumPolicy></releases>"
            .formatted(Path.of(System.getProperty("localRepository")).toUri());
    Files.createDirectories(folder);
    return new OwnMaven(
        folder.resolve("repository"),
        Files.writeString(folder.resolve("settings.xml"), SETTINGS.formatted(seed)));
  }

  /** Returns the same for a Makefile. */
  String makeVariable() {
    return "MAVEN_FLAGS='" + String.join("' '", flags()) + "'";
  }

  String[] command(Path project, String... arguments) {
    List<String> command = new ArrayList<>(List.of("mvn", "-B", "-ntp", "-f", project.toString()));
    command.addAll(flags());
    command.addAll(List.of(arguments));
    return command.toArray(String[]::new);
  }

  private List<String> flags() {
    return List.of("-Dmaven.repo.local=" + repository, "-gs", settings.toString());
  }
}
