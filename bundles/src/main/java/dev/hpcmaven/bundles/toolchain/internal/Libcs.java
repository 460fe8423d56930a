package dev.hpcmaven.bundles.toolchain.internal;

import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The C library against which each package of a graph is built, written as in {@code glibc 2.36}. */
public final class Libcs {
    private static final String NONE = "none";

    private final Selection selection;
    private final String machine;
    private final Map<String, External> externals;
    private final boolean pinned;
    private final String newest;

    /** {@code externals} are by node key. */
    public Libcs(Selection selection, String machine, Map<String, External> externals) {
        this.selection = selection;
        this.machine = machine;
        this.externals = externals;
        List<Instance> compilers = selection.all().stream()
                .filter(it -> !it.isExternal())
                .flatMap(it -> it.compiler().stream())
                .distinct()
                .toList();
        this.pinned = !compilers.isEmpty() && compilers.stream().allMatch(Instance::isPinnedCompiler);
        boolean runsMachineCompiler = !pinned
                && selection.all().stream()
                        .anyMatch(it -> !it.isExternal()
                                && !it.isTaken()
                                && it.compiler().isEmpty());
        this.newest = Stream.concat(
                        compilers.stream().map(this::ofCompiler),
                        Stream.of(machine).filter(any -> runsMachineCompiler))
                .max(Comparator.comparing(libc -> Version.parse(libc.substring(libc.indexOf(' ') + 1))))
                .orElse(machine);
    }

    /** Whether every compiler that the graph uses is a pinned one. */
    public boolean arePinned() {
        return pinned;
    }

    /** What a machine needs in order to run the whole graph. */
    public String newest() {
        return newest;
    }

    public String machine() {
        return machine;
    }

    /** A package without a compiler may still run the machine's, unless the graph needs none. */
    public String of(Instance instance) {
        return instance.compiler().map(this::ofCompiler).orElse(instance.isTaken() ? NONE : pinned ? newest : machine);
    }

    private String ofCompiler(Instance compiler) {
        return declared(compiler)
                .or(() -> Optional.ofNullable(
                                externals.get(selection.node(compiler).key()))
                        .map(External::libc)
                        .filter(libc -> !libc.isEmpty()))
                .orElse(machine);
    }

    private static Optional<String> declared(Instance compiler) {
        return compiler.descriptor().compiler().flatMap(Compiler::glibc).map(version -> "glibc " + version);
    }
}
