package dev.hpcmaven.bundles.toolchain.internal;

import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.internal.Microarchitecture;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The drivers {@code cc}, {@code CC} and {@code ftn} of the Cray Programming Environment, which can call any compiler. */
public final class Cray {
    /** Tells the drivers for which processor to compile. A {@code craype-*} module sets it. */
    private static final String CPU = "CRAY_CPU_TARGET";

    private static final Map<Target, String> NAMES = Map.ofEntries(
            Map.entry(Target.X86_64, "x86-64"),
            Map.entry(Target.HASWELL, "haswell"),
            Map.entry(Target.BROADWELL, "broadwell"),
            Map.entry(Target.MIC_KNL, "mic-knl"),
            Map.entry(Target.SKYLAKE_AVX512, "x86-skylake"),
            Map.entry(Target.CASCADELAKE, "x86-cascadelake"),
            Map.entry(Target.SAPPHIRERAPIDS, "x86-spr"),
            Map.entry(Target.ZEN2, "x86-rome"),
            Map.entry(Target.ZEN3, "x86-milan"),
            Map.entry(Target.ZEN4, "x86-genoa"),
            Map.entry(Target.ZEN5, "x86-turin"),
            Map.entry(Target.THUNDERX2, "arm-thunderx2"),
            Map.entry(Target.NEOVERSE_V2, "arm-grace"));

    private Cray() {}

    static boolean isOwnCompiler(Instance compiler) {
        return compiler.name().equals("cce");
    }

    /** What replaces the variables of an external's modules. They name the login node's processor, and not the bundle's. */
    public static Map<String, String> variables(Instance external, Map<String, String> modules) {
        return cpu(external.target())
                .filter(any -> isOwnCompiler(external) || modules.containsKey(CPU))
                .map(name -> Map.of(CPU, name))
                .orElse(Map.of());
    }

    /** Cray's name for the best processor whose code runs on {@code target}. */
    private static Optional<String> cpu(Target target) {
        return NAMES.keySet().stream()
                .filter(it -> target.matches(it + ":"))
                .max(Microarchitecture.SPECIFIC)
                .map(NAMES::get);
    }

    /** Whether {@code dependent} must call this MPI's own wrappers, because no driver links it. */
    public static boolean needsWrappers(BuildGraph graph, Instance mpi, Instance dependent) {
        return mpi.isExternal()
                && mpi.name().equals("cray-mpich")
                && dependent.compiler().filter(it -> !isDriver(graph, it)).isPresent();
    }

    private static boolean isDriver(BuildGraph graph, Instance compiler) {
        return isOwnCompiler(compiler)
                || (compiler.isExternal()
                        && graph.has(compiler)
                        && graph.external(compiler).environment().containsKey("CRAYPE_DIR")
                        && graph.external(compiler)
                                .commands()
                                .getOrDefault(Language.C.command(), Path.of(""))
                                .endsWith("cc"));
    }
}
