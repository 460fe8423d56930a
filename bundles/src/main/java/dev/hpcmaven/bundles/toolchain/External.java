package dev.hpcmaven.bundles.toolchain;

import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/**
 * An external as the machine has it.
 *
 * @param spec its name, exact version, and the variants that the site declares
 * @param commands its programs, by their keys in the descriptor
 * @param triple what a compiler generates code for; empty for other packages
 * @param modules the site's modules that it needs
 * @param environment what those set
 * @param libc the C library that a compiler outside the system folders compiles against; otherwise empty
 * @param standsIn whether it is another MPI than the one that a published stack was built against
 */
public record External(
        Spec spec,
        Path prefix,
        SortedMap<String, Path> commands,
        String triple,
        List<String> modules,
        SortedMap<String, String> environment,
        String libc,
        boolean standsIn) {

    public External(
            Spec spec,
            Path prefix,
            SortedMap<String, Path> commands,
            String triple,
            List<String> modules,
            SortedMap<String, String> environment,
            String libc) {
        this(spec, prefix, commands, triple, modules, environment, libc, false);
    }

    public External(
            Spec spec,
            Path prefix,
            SortedMap<String, Path> commands,
            String triple,
            List<String> modules,
            SortedMap<String, String> environment) {
        this(spec, prefix, commands, triple, modules, environment, "");
    }

    /** Whether compilers and the loader find it unaided. Naming these folders would shadow the stack's own packages. */
    public boolean isInSystemFolders() {
        return !standsIn && isSystem(prefix);
    }

    public External standingIn() {
        return new External(spec, prefix, commands, triple, modules, environment, libc, true);
    }

    static boolean isSystem(Path prefix) {
        return prefix.equals(Path.of("/usr")) || prefix.equals(Path.of("/"));
    }

    public Version version() {
        return spec.versions().exact().orElseThrow();
    }
}
