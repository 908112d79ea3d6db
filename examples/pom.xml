<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laglab</groupId>
    <artifactId>laglab-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>laglab-examples</artifactId>
  <description>Example games, on public API only</description>

  <dependencies>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-link</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-netcode</artifactId>
    </dependency>
  </dependencies>
</project>
