<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by hpc:lock. Commit this file, and do not edit it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hpcmaven.toolchain</groupId>
    <artifactId>toolchain.reactor</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>xz</artifactId>
  <packaging>pom</packaging>
  <properties>
    <hpc.reactor.role>package</hpc.reactor.role>
  </properties>
</project>
