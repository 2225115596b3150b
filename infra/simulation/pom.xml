<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.forewarn</groupId>
    <artifactId>forewarn</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>forewarn-simulation</artifactId>
  <description>The three services under a seeded, simulated world.</description>

  <dependencies>
    <dependency>
      <groupId>dev.forewarn</groupId>
      <artifactId>forewarn-fixture</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.forewarn</groupId>
      <artifactId>forewarn-registry</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.forewarn</groupId>
      <artifactId>forewarn-notification</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.forewarn</groupId>
      <artifactId>forewarn-migration</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.forewarn</groupId>
      <artifactId>forewarn-fixture</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- -Dhistories=N makes a long run, which is worth the optimising compiler. -->
    <profile>
      <id>histories</id>
      <activation>
        <property>
          <name>histories</name>
        </property>
      </activation>
      <properties>
        <argLine>-Xmn256m -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError</argLine>
      </properties>
    </profile>
  </profiles>
</project>
