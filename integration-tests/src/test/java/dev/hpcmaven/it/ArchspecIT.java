package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.bundles.toolchain.Processor;
import dev.hpcmaven.bundles.toolchain.internal.CompilerOptions;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the targets with what the real archspec says of them. */
class ArchspecIT {
    private static final List<String> COMPILERS = List.of(
            "gcc@4.8.5",
            "gcc@7.5.0",
            "gcc@8.5.0",
            "gcc@10.2.1",
            "gcc@12.2.0",
            "gcc@16.2.0",
            "clang@9.0.1",
            "clang@15.0.6",
            "clang@19.1.7",
            "clang@22.1.0");

    @TempDir
    Path folder;

    private List<String> ask(String python) throws IOException {
        return Host.bare(folder)
                .sh(
                        folder,
                        Tools.prefix("archspec") + "/bin/python -W ignore - <<'END'\nfrom archspec.cpu import *\n"
                                + python + "\nEND")
                .succeeds()
                .lines()
                .toList();
    }

    @Test
    void everyTargetHasItsAncestorsAndItsOptionsForEachCompiler() throws IOException {
        Catalogue shipped = new Catalogue(folder, List.of(), Map.of());
        List<String> ours = new ArrayList<>();
        for (Target target : Target.values()) {
            ours.add(target + " " + target.ancestors());
            for (String name : COMPILERS) {
                Spec spec = Spec.parse(name.replace("@", "@="));
                Instance compiler = new Instance(
                        shipped.find(spec.name()).orElseThrow(),
                        Instance.Kind.FOUND,
                        spec,
                        target,
                        Optional.empty(),
                        List.of());
                String options = CompilerOptions.objection(compiler).isPresent()
                        ? "refused"
                        : String.join(" ", new CompilerOptions(compiler, Path.of("cc")).target());
                ours.add(target + " " + name + " " + options.replace(" -mmove-max=128 -mstore-max=128", ""));
            }
        }

        assertThat(ours).containsExactlyInAnyOrderElementsOf(ask("""
                for name, target in TARGETS.items():
                    if target.family.name in ("x86_64", "aarch64"):
                        print(name, "[" + ", ".join(map(str, target.ancestors)) + "]")
                        for compiler in "%s".split():
                            try:
                                print(name, compiler, *target.optimization_flags(*compiler.split("@")).split())
                            except UnsupportedMicroarchitecture:
                                print(name, compiler, "refused")""".formatted(String.join(" ", COMPILERS))));
    }

    @Test
    void thisMachineHasTheSameName() throws IOException {
        assertThat(ask("print(host())"))
                .containsExactly(Processor.target(Machine.currentPlatform()).toString());
    }
}
