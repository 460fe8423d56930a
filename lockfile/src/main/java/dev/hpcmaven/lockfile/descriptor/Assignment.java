package dev.hpcmaven.lockfile.descriptor;

/** A named value: an environment variable or an export. */
public record Assignment(String name, Template value) {}
