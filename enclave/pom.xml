<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tacitdb</groupId>
    <artifactId>tacit</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tacit-enclave</artifactId>
  <description>The C++ engine and its JNI host</description>

</project>
