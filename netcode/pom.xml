<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laglab</groupId>
    <artifactId>laglab-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>laglab-netcode</artifactId>
  <description>Netcode for games with an authoritative server</description>

  <dependencies>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-link</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
