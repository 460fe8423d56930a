package dev.hpcmaven.bundles.environment;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.graph.Instance;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A folder of module files.
 *
 * @param gates the compiler and MPI whose modules put it on the {@code MODULEPATH}, in the order of loading
 */
record Level(List<Instance> gates) {
    /** What users see first, and all that a flat tree has. */
    static final Level CORE = new Level(List.of());

    /** The level that {@code gate} would open from here. */
    Level then(Instance gate) {
        return new Level(Stream.concat(gates.stream(), Stream.of(gate)).toList());
    }

    /** Whether a user who sees this level sees {@code other} too. */
    boolean sees(Level other) {
        return gates.size() >= other.gates.size()
                && gates.subList(0, other.gates.size()).equals(other.gates);
    }

    /** Its place in the tree. No level lies inside another, since the module tools list subfolders. */
    String folder(Function<Instance, String> moduleName) {
        if (gates.isEmpty()) {
            return "core";
        }
        return gates.stream()
                .map(moduleName)
                .collect(joining("/", gates.stream().anyMatch(Mpi::isProvidedBy) ? "mpi/" : "compiler/", ""));
    }
}
