package dev.hpcmaven.bundles.environment;

import dev.hpcmaven.bundles.plan.internal.MpiVariables;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The MPI among a package's needs. A shell can use one at a time, whichever packages provide them. */
final class Mpi {
    static final String NAME = "mpi";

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
        for (Language language : Language.values()) {
            Map<String, String> names = compiler.compiling(language)
                    .descriptor()
                    .compiler()
                    .orElseThrow()
                    .commands();
            Map<String, Path> programs = root.programs(compiler.compiling(language));
            Optional.ofNullable(names.get(language.command()))
                    .map(programs::get)
                    .ifPresent(program ->
                            MpiVariables.of(language).forEach(name -> variables.put(name, program.toString())));
        }
        return variables;
    }
}
