package dev.hpcmaven.bundles.environment;

import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The MPI among a package's needs. A shell can use one at a time, whichever packages provide them. */
final class Mpi {
    static final String NAME = "mpi";

    private static final List<String> WRAPPER_FAMILIES = List.of("OMPI_", "MPICH_", "I_MPI_");

    private Mpi() {}

    static boolean isProvidedBy(Instance instance) {
        return instance.possible(instance.descriptor().provides()).stream()
                .anyMatch(provided -> provided.value().name().equals(NAME));
    }

    /** The MPI that {@code instance} runs with, directly or through a dependency. */
    static Optional<Instance> below(Instance instance) {
        return Instance.closure(instance.runtimeNeeds(), Instance::runtimeNeeds).stream()
                .filter(Mpi::isProvidedBy)
                .findFirst();
    }

    /** The variables that make {@code mpicc} and its kin call this compiler, whichever they were built with. */
    static Map<String, String> wrapping(Instance compiler, Root root) {
        Map<String, String> variables = new TreeMap<>();
        Map<String, String> names =
                compiler.descriptor().compiler().orElseThrow().commands();
        Map<String, Path> programs = root.programs(compiler);
        for (Language language : Language.values()) {
            Optional.ofNullable(names.get(language.command()))
                    .map(programs::get)
                    .ifPresent(program -> WRAPPER_FAMILIES.forEach(
                            family -> variables.put(family + language.variable(), program.toString())));
        }
        return variables;
    }
}
