package dev.hpcmaven.importers.python;

/** A value that counts only where a condition holds. */
public record Guarded<T>(Guard guard, T value) {}
