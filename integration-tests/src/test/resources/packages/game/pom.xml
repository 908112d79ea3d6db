<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project. It shares nothing with LagLab's build. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>game</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-netcode</artifactId>
      <version>${laglab.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.laglab</groupId>
      <artifactId>laglab-testkit-junit</artifactId>
      <version>${laglab.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <activation>
        <property>
          <name>laglab.maven</name>
        </property>
      </activation>
      <repositories>
        <repository>
          <id>laglab</id>
          <url>${laglab.maven}</url>
        </repository>
      </repositories>
    </profile>
  </profiles>
</project>
