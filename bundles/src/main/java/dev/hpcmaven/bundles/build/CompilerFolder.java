package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.plan.internal.Exposure;
import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keeps the place of a site's compiler out of what it compiles, so that a copy elsewhere gives the same bytes. */
final class CompilerFolder {
    /** A run path can be corrected afterwards, but the room that it took up cannot. */
    private static final String LINKER = """
            real=%s link=%s previous=
            for arg do
              shift
              case $previous,$arg in -rpath,"$real"/*) set -- "$@" "$link${arg#"$real"}" ;; *) set -- "$@" "$arg" ;; esac
              previous=$arg
            done
            exec %s "$@"
            """;

    private CompilerFolder() {}

    /** Whether it lies in the same folder on every machine. */
    static boolean isFixed(Root root, Instance compiler) {
        return compiler.isExternal() && root.graph().external(compiler).isInSystemFolders();
    }

    /** The prefix maps of these kinds. There are none for a compiler that lies in the root or in the system folders. */
    static List<String> maps(Root root, Instance compiler, List<String> kinds) throws IOException {
        return !compiler.isExternal() || isFixed(root, compiler)
                ? List.of()
                : CompilerWrappers.prefixMaps(
                        kinds,
                        root.graph().external(compiler).prefix().toRealPath(),
                        CompilerWrappers.MAPPED_ROOT + "/"
                                + root.entry(compiler).getFileName());
    }

    /** Options that keep the folder out of run paths. */
    static List<String> linkOptions(Root root, Instance compiler) throws IOException {
        if (!compiler.isExternal() || isFixed(root, compiler)) {
            return List.of();
        }
        External external = root.graph().external(compiler);
        Path real = external.prefix().toRealPath();

        String cc = String.valueOf(external.commands().get(Language.C.command()));
        // GCC's specs file can add a run path for its own libraries, as conda's does.
        if (compiler.family().equals("gcc") && ask(external, cc, "-###", "-lm").contains(" -rpath " + real + "/")) {
            Path folder = root.commandFolder(compiler).resolve(".linker");
            Shell.writeScript(
                    folder.resolve("ld"),
                    LINKER.formatted(
                            Shell.quote(real),
                            Shell.quote(root.entry(compiler)),
                            Shell.quote(ask(external, cc, "-print-prog-name=ld"))));
            return List.of("-B" + folder + "/");
        }
        return List.of();
    }

    /** Tells builds whether the compiler links against a sysroot. */
    static Map<String, String> variables(Root root, Instance compiler) {
        if (compiler.descriptor().compiler().isEmpty() || isFixed(root, compiler)) {
            return Map.of();
        }
        External external = root.graph().external(compiler);
        return ask(external, String.valueOf(external.commands().get(Language.C.command())), "-###", "-lm")
                        .contains("--sysroot=")
                ? Map.of(Exposure.SYSROOT, "yes")
                : Map.of();
    }

    private static String ask(External external, String... command) {
        return Probes.output(List.of(command), external.environment()).orElse("");
    }
}
