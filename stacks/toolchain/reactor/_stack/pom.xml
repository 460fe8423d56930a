<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by hpc:lock. Commit this file, and do not edit it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hpcmaven.toolchain</groupId>
    <artifactId>toolchain.reactor</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>toolchain.stack</artifactId>
  <packaging>pom</packaging>
  <properties>
    <hpc.reactor.role>last</hpc.reactor.role>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.hpcmaven.toolchain</groupId>
      <artifactId>gcc-source</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
  </dependencies>
</project>
