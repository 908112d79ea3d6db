<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laglab</groupId>
    <artifactId>laglab-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>laglab-testkit-junit</artifactId>
  <description>Runs a JUnit 5 test on a degraded link</description>

  <dependencies>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-link</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-config</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-proxy</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-netcode</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
