package dev.hpcmaven.lockfile;

/** A value with the place that an error about it should name. */
public record Located<T>(T value, Location at) {}
