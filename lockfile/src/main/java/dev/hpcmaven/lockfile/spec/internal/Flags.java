package dev.hpcmaven.lockfile.spec.internal;

import java.util.List;

/** The compiler flags of a spec, such as {@code cflags="-O3 -g"}. They stand among its variants, each with one value. */
public final class Flags {
    public static final List<String> KINDS = List.of("cppflags", "cflags", "cxxflags", "fflags", "ldflags", "ldlibs");

    private Flags() {}
}
