<?xml version="1.0" encoding="UTF-8"?>
<!-- An application that gets Tacit from a release's Maven repository. See docs/reference/release.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>hello-tacit</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <tacit.version>0.1.0</tacit.version>
    <tacit.repository>${project.baseUri}../../release/target/repository</tacit.repository>
  </properties>

  <repositories>
    <repository>
      <id>tacit</id>
      <url>${tacit.repository}</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-jdbc</artifactId>
      <version>${tacit.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Only for jdbc:tacit:mem: and jdbc:tacit:file: URLs. -->
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-server</artifactId>
      <version>${tacit.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Only with Hibernate or Flyway. -->
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-frameworks</artifactId>
      <version>${tacit.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <mainClass>Hello</mainClass>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
