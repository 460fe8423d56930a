package dev.hpcmaven.bundles.plan.internal;

import dev.hpcmaven.lockfile.graph.Instance;
import java.util.List;

/** How much of the machine a build can use. Only a pinned compiler can do without it. Each value includes the one before. */
public enum Exposure {
    /** Only the shell and its usual utilities. */
    UTILITIES,
    /** All programs, because the build runs an external. */
    PROGRAMS,
    /** Also headers and libraries, after the compiler's own, because the package links an external or runs on one. */
    LIBRARIES,
    /** The compiler uses the machine's C library. */
    ALL;

    /** The variable that is set for a compiler of the machine which has a sysroot. */
    public static final String SYSROOT = "HPC_SYSROOT";

    public static Exposure of(Instance instance) {
        if (instance.compiler().filter(Instance::isPinnedCompiler).isEmpty()) {
            return ALL;
        }
        if (Instance.closure(List.of(instance), Instance::runtimeNeeds).stream().anyMatch(Instance::isExternal)) {
            return LIBRARIES;
        }
        return Reach.ALL.nearest(instance).stream().anyMatch(Instance::isExternal) ? PROGRAMS : UTILITIES;
    }

    public boolean hidesLibraries() {
        return compareTo(LIBRARIES) < 0;
    }
}
