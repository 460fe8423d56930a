<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hpcmaven</groupId>
    <artifactId>hpc-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>hpc-importers</artifactId>
  <description>Converts Spack, EasyBuild and RPM recipes to descriptors.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hpcmaven</groupId>
      <artifactId>hpc-lockfile</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <!-- For its line merge. -->
    <dependency>
      <groupId>org.eclipse.jgit</groupId>
      <artifactId>org.eclipse.jgit</artifactId>
      <version>${jgit.version}</version>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.5</version>
    </dependency>
    <dependency>
      <groupId>io.github.bonede</groupId>
      <artifactId>tree-sitter</artifactId>
      <version>0.26.6</version>
    </dependency>
    <dependency>
      <groupId>io.github.bonede</groupId>
      <artifactId>tree-sitter-python</artifactId>
      <version>0.25.0</version>
    </dependency>
  </dependencies>
</project>
