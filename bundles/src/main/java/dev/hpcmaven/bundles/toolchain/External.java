package dev.hpcmaven.bundles.toolchain;

import java.nio.file.Path;
import java.util.SortedMap;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Version;
/**
 * An external as the machine has it.
 *
 * @param spec its name, exact version, and the variants that the site declares
 * @param commands its programs, by their keys in the descriptor
 * @param triple what a compiler generates code for; empty for other packages
 */
public record External(Spec spec, Path prefix, SortedMap<String, Path> commands, String triple) {
    /** Whether compilers and the loader find it unaided. Naming these folders would shadow the stack's own packages. */
    public boolean isInSystemFolders() {
        return prefix.equals(Path.of("/usr")) || prefix.equals(Path.of("/"));
    }

    public Version version() {
        return spec.versions().exact().orElseThrow();
    }
}
