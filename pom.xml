<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.tacitdb</groupId>
  <artifactId>tacit</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Tacit</name>
  <description>A SQL database for data on a server that its owner does not trust</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>protocol</module>
    <module>planner</module>
    <module>enclave</module>
    <module>server</module>
    <module>driver</module>
    <module>cli</module>
    <module>spark</module>
    <module>frameworks</module>
    <module>benchmarks</module>
    <module>integration-tests</module>
    <module>fuzz</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <!-- The modules' own jars are not for applications. release/pom.xml publishes those that are. -->
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.23.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>io.trino.tpch</groupId>
        <artifactId>tpch</artifactId>
        <version>1.2</version>
      </dependency>
      <dependency>
        <groupId>org.hibernate.orm</groupId>
        <artifactId>hibernate-core</artifactId>
        <version>7.4.17.Final</version>
      </dependency>
      <dependency>
        <groupId>org.flywaydb</groupId>
        <artifactId>flyway-core</artifactId>
        <version>12.11.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${project.basedir}/..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
          <include>NOTICE</include>
        </includes>
      </resource>
    </resources>

    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <compilerArgs>
              <!-- Otherwise a new JVM generates a class for each kind of concatenation that it meets. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <!-- The tests are too short to repay the optimising compiler. -->
            <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <!-- It lists the same scopes that a shaded jar bundles, and fails on any other licence than these. -->
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>license-maven-plugin</artifactId>
          <version>2.7.0</version>
          <executions>
            <execution>
              <phase>prepare-package</phase>
              <goals>
                <goal>add-third-party</goal>
              </goals>
            </execution>
          </executions>
          <configuration>
            <excludedScopes>provided,test</excludedScopes>
            <fileTemplate>${project.basedir}/../licenses/THIRD-PARTY.ftl</fileTemplate>
            <outputDirectory>${project.build.outputDirectory}/META-INF</outputDirectory>
            <force>true</force>
            <failOnMissing>true</failOnMissing>
            <failOnBlacklist>true</failOnBlacklist>
            <includedLicenses>Apache-2.0|BSD-3-Clause|MIT</includedLicenses>
            <licenseMerges>
              <licenseMerge>Apache-2.0|Apache 2.0|Apache License 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
              <licenseMerge>BSD-3-Clause|Eclipse Distribution License - v 1.0|Go License|The BSD License</licenseMerge>
              <licenseMerge>MIT|Bouncy Castle Licence|MIT License|The MIT License|The MIT License (MIT)</licenseMerge>
            </licenseMerges>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <executions>
            <execution>
              <goals>
                <goal>shade</goal>
              </goals>
            </execution>
          </executions>
          <configuration>
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <!-- The jars share a class path, with each other and with an application's own libraries. -->
            <relocations>
              <relocation><pattern>ch.obermuhlner</pattern><shadedPattern>dev.tacitdb.shaded.ch.obermuhlner</shadedPattern></relocation>
              <relocation><pattern>com.fasterxml</pattern><shadedPattern>dev.tacitdb.shaded.com.fasterxml</shadedPattern></relocation>
              <relocation><pattern>com.google</pattern><shadedPattern>dev.tacitdb.shaded.com.google</shadedPattern></relocation>
              <relocation><pattern>com.jayway</pattern><shadedPattern>dev.tacitdb.shaded.com.jayway</shadedPattern></relocation>
              <relocation><pattern>io.netty</pattern><shadedPattern>dev.tacitdb.shaded.io.netty</shadedPattern></relocation>
              <relocation><pattern>io.prometheus</pattern><shadedPattern>dev.tacitdb.shaded.io.prometheus</shadedPattern></relocation>
              <relocation><pattern>net.minidev</pattern><shadedPattern>dev.tacitdb.shaded.net.minidev</shadedPattern></relocation>
              <relocation><pattern>org.apache.calcite</pattern><shadedPattern>dev.tacitdb.shaded.org.apache.calcite</shadedPattern></relocation>
              <relocation><pattern>org.apache.commons</pattern><shadedPattern>dev.tacitdb.shaded.org.apache.commons</shadedPattern></relocation>
              <relocation><pattern>org.apiguardian</pattern><shadedPattern>dev.tacitdb.shaded.org.apiguardian</shadedPattern></relocation>
              <relocation><pattern>org.bouncycastle</pattern><shadedPattern>dev.tacitdb.shaded.org.bouncycastle</shadedPattern></relocation>
              <relocation><pattern>org.checkerframework</pattern><shadedPattern>dev.tacitdb.shaded.org.checkerframework</shadedPattern></relocation>
              <relocation><pattern>org.codehaus.commons</pattern><shadedPattern>dev.tacitdb.shaded.org.codehaus.commons</shadedPattern></relocation>
              <relocation><pattern>org.joou</pattern><shadedPattern>dev.tacitdb.shaded.org.joou</shadedPattern></relocation>
              <relocation><pattern>org.jspecify</pattern><shadedPattern>dev.tacitdb.shaded.org.jspecify</shadedPattern></relocation>
              <relocation><pattern>org.locationtech</pattern><shadedPattern>dev.tacitdb.shaded.org.locationtech</shadedPattern></relocation>
              <relocation><pattern>org.objectweb</pattern><shadedPattern>dev.tacitdb.shaded.org.objectweb</shadedPattern></relocation>
              <relocation><pattern>org.slf4j</pattern><shadedPattern>dev.tacitdb.shaded.org.slf4j</shadedPattern></relocation>
              <!-- An application's settings for its own Calcite must not change what a query means. -->
              <relocation>
                <pattern>^calcite\.$</pattern>
                <shadedPattern>dev.tacitdb.shaded.calcite.</shadedPattern>
                <rawString>true</rawString>
              </relocation>
            </relocations>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>**/module-info.class</exclude>
                  <exclude>META-INF/DEPENDENCIES</exclude>
                  <exclude>META-INF/maven/**</exclude>
                  <exclude>META-INF/native-image/**</exclude>
                  <exclude>META-INF/proguard/**</exclude>
                  <exclude>META-INF/services/reactor.*</exclude>
                  <exclude>META-INF/versions/**</exclude>
                  <exclude>META-INF/MANIFEST.MF</exclude>
                  <exclude>META-INF/io.netty.versions.properties</exclude>
                  <exclude>META-INF/*.SF</exclude>
                  <exclude>META-INF/*.DSA</exclude>
                  <exclude>META-INF/*.RSA</exclude>
                </excludes>
              </filter>
            </filters>
            <transformers>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                <manifestEntries>
                  <Implementation-Title>Tacit</Implementation-Title>
                  <Implementation-Version>${project.version}</Implementation-Version>
                </manifestEntries>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/LICENSE</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/LICENSE.txt</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/NOTICE</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/NOTICE.txt</resource>
              </transformer>
            </transformers>
          </configuration>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
        <errorProne>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/generated-sources/.* -XepOpt:NullAway:OnlyNullMarked=true</errorProne>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <!-- Classes from a build without the checks count as stale. -->
              <staleMillis>-2000000000</staleMillis>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <!-- JavaCC's output trips it, and Error Prone makes the same check of the rest. -->
                <arg>-Xlint:-dep-ann</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorProne} -Xep:NullAway:ERROR</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorProne} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>1.28.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
