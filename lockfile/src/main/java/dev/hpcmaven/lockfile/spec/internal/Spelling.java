package dev.hpcmaven.lockfile.spec.internal;

import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Truth;

/** Compares specs by what they spell out, before anything is solved. */
public final class Spelling {
    private Spelling() {}

    /** Whether {@code spec} says all that {@code part} does, as a matrix's {@code exclude} asks. */
    public static boolean includes(Spec spec, Spec part) {
        return (part.name().isEmpty() || part.name().equals(spec.name()))
                && part.versions().holdsFor(spec.versions()) == Truth.TRUE
                && part.variants().holdFor(spec.variants(), Truth.FALSE) == Truth.TRUE
                && part.propagated().holdFor(spec.propagated(), Truth.FALSE) == Truth.TRUE
                && spec.virtuals().containsAll(part.virtuals())
                && (part.target().isEmpty() || part.target().equals(spec.target()))
                && part.compiler().stream()
                        .allMatch(wanted -> spec.compiler().stream().anyMatch(own -> includes(own, wanted)))
                && part.dependencies().stream()
                        .allMatch(wanted -> spec.dependencies().stream().anyMatch(own -> includes(own, wanted)));
    }
}
