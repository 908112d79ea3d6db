<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laglab</groupId>
    <artifactId>laglab-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>laglab-integration-tests</artifactId>
  <description>Tests of the built jars as real processes, beside third-party programs</description>

  <dependencies>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-link</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-proxy</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-agent</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-netcode</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-examples</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>
</project>
