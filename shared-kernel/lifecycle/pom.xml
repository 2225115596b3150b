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

  <artifactId>forewarn-lifecycle</artifactId>
  <description>The rules that proposals and deprecations share: consumers, notices and gates. No Spring, database, broker or HTTP.</description>

  <dependencies>
    <dependency>
      <groupId>dev.forewarn</groupId>
      <artifactId>forewarn-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.forewarn</groupId>
      <artifactId>forewarn-events</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.axonframework</groupId>
      <artifactId>axon-eventsourcing</artifactId>
    </dependency>
  </dependencies>
</project>
