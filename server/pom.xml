<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tacitdb</groupId>
    <artifactId>tacit</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tacit-server</artifactId>
  <description>The engine's host: network, files, threads and plan search</description>

  <dependencies>
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-planner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-enclave</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-base</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <outputFile>${project.build.directory}/tacit-server.jar</outputFile>
          <!-- It goes beside tacit-jdbc.jar, which has the protocol and the planner. -->
          <artifactSet>
            <includes>
              <include>dev.tacitdb:tacit-server</include>
              <include>dev.tacitdb:tacit-enclave</include>
              <include>io.netty:*</include>
            </includes>
          </artifactSet>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
