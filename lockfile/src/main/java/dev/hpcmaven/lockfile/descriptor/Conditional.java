package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.spec.Condition;

/** An entry that applies only where its condition holds. */
public record Conditional<T>(T value, Condition condition, Location at) {}
