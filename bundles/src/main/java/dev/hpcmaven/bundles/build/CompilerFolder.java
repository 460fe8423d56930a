package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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

    /** Options for every call. There are none for a compiler that lies in the root or in the system folders. */
    static List<String> hide(Root root, Instance compiler) throws IOException {
        List<String> flags = new ArrayList<>();
        if (!compiler.isExternal() || isFixed(root, compiler)) {
            return flags;
        }
        External external = root.graph().external(compiler);
        Path real = external.prefix().toRealPath();
        if (compiler.descriptor().compiler().orElseThrow().mapsPaths()) {
            flags.addAll(CompilerWrappers.prefixMaps(
                    real,
                    CompilerWrappers.MAPPED_ROOT + "/" + root.entry(compiler).getFileName()));
        }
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
            flags.add("-B" + folder + "/");
        }
        return flags;
    }

    private static String ask(External external, String... command) {
        return Probes.output(List.of(command), external.environment()).orElse("");
    }
}
