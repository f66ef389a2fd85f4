<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tacitdb</groupId>
    <artifactId>tacit</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tacit-protocol</artifactId>
  <description>Frames, messages, types and column encoding, shared by both ends</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
