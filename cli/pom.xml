<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tacitdb</groupId>
    <artifactId>tacit</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tacit-cli</artifactId>
  <description>The tacit command</description>

  <properties>
    <jline.version>4.6.0</jline.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-driver</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tacitdb</groupId>
      <artifactId>tacit-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
      <version>57.1.0</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-reader</artifactId>
      <version>${jline.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
      <version>${jline.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <outputFile>${project.build.directory}/tacit-cli.jar</outputFile>
          <!-- It goes beside tacit-jdbc.jar and tacit-server.jar. -->
          <artifactSet>
            <includes>
              <include>dev.tacitdb:tacit-cli</include>
              <include>info.picocli:picocli</include>
              <include>de.siegmar:fastcsv</include>
              <include>org.ojalgo:ojalgo</include>
              <include>org.jline:*</include>
            </includes>
          </artifactSet>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
