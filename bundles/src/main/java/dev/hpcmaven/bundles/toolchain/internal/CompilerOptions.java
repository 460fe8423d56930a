package dev.hpcmaven.bundles.toolchain.internal;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.spec.internal.Microarchitecture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that one program of a compiler gets in every call, by the compiler's name and version. */
public record CompilerOptions(Instance compiler, Path program) {
    /** The versions that have {@code -ffile-prefix-map}. Older ones can map only their debug data. */
    private static final Map<String, String> MAPS_FILES = Map.of("gcc", "8:", "clang", "10:", "aocc", "2.2:");

    /** The options for the CPU target. */
    public List<String> target() {
        List<String> options = new ArrayList<>(forTarget(compiler, compiler.target())
                .orElseThrow(() -> new StackException(objection(compiler).orElseThrow())));
        if (isFlang() && is(compiler, "clang", ":18")) {
            options.removeIf(option -> option.startsWith("-mtune="));
        }
        if (is(compiler, "gcc", "12:")
                && Microarchitecture.of(compiler.target()).features().contains("avx512f")) {
            // With 512-bit moves, GCC would copy even the padded root in pieces that relocation cannot find.
            options.addAll(List.of("-mmove-max=128", "-mstore-max=128"));
        }
        return options;
    }

    /** Those of {@code file} and {@code debug} for which it takes a prefix map. */
    public List<String> maps() {
        if (!settings(compiler).mapsPaths() || isFlang()) {
            return List.of();
        }
        return is(compiler, compiler.family(), MAPS_FILES.getOrDefault(compiler.family(), ":"))
                ? List.of("file", "debug")
                : List.of("debug");
    }

    /** Why this compiler cannot build for its target, if it cannot. */
    public static Optional<String> objection(Instance compiler) {
        Target wanted = compiler.target();
        if (forTarget(compiler, wanted).isPresent()) {
            return Optional.empty();
        }
        return Optional.of(compiler + " cannot compile for " + wanted + ". Choose a newer compiler"
                + wanted.ancestors().stream()
                        .filter(older -> forTarget(compiler, older).isPresent())
                        .max(Microarchitecture.SPECIFIC)
                        .map(best -> ", or the best target that this one has: write target = \"" + best
                                + "\" in stack.toml, and run mvn hpc:lock")
                        .orElse("")
                + ".");
    }

    private static Optional<List<String>> forTarget(Instance compiler, Target target) {
        Microarchitecture known = Microarchitecture.of(target);
        if (Cray.isOwnCompiler(compiler) && !settings(compiler).targets().containsKey(target)) {
            return Optional.of(List.of());
        }
        return settings(compiler).targets().containsKey(target) || !known.knows(compiler.family())
                ? Optional.of(List.of(settings(compiler).flag(target).split(" ")))
                : known.options(compiler.family(), compiler.version());
    }

    /** LLVM's own Flang. AMD's is another program, built on Clang's driver, in AOCC and before ROCm 7. */
    private boolean isFlang() {
        return String.valueOf(program.getFileName()).contains("flang")
                && !is(compiler, "aocc", ":")
                && !is(compiler, "rocmcc", ":6");
    }

    private static boolean is(Instance compiler, String family, String versions) {
        return compiler.family().equals(family) && VersionRange.parse(versions).contains(compiler.version());
    }

    private static Compiler settings(Instance compiler) {
        return compiler.descriptor().compiler().orElseThrow();
    }
}
