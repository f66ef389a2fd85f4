<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tacitdb</groupId>
    <artifactId>tacit</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tacit-planner</artifactId>
  <description>Grammar, binding, logical plan, cost model and physical plan</description>

  <dependencies>
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-core</artifactId>
      <version>1.42.0</version>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
