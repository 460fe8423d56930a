package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.VersionRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Scripts that stand for a compiler during builds. They add what must hold whatever a package's build system does: the
 * CPU target, the path mapping, and the dependencies' headers, libraries and run paths.
 *
 * <p>One set serves all builds of a run, and takes the dependencies from the environment. So a dependency that recorded
 * its compiler, as {@code mpicc} does, compiles with the flags of the package that calls it.
 */
final class CompilerWrappers {
    /** What the work root is called in debug data and {@code __FILE__}. */
    static final String MAPPED_ROOT = "/hpc";

    private static final String SCRIPT = """
            link=yes native= strict=
            for arg do
              case $arg in
                -c | -S | -E | -M | -MM | -r | -fsyntax-only | -xc*-header | c-header | c++-header) link= ;;
                -march=native | -mtune=native | -mcpu=native) native=yes ;;
                -Werror*) strict=${HPC_NO_WERROR-} ;;
              esac
            done
            # Given only linker flags, the compiler would try to link.
            case "$*" in '' | -v | -V | --version) exec %1$s "$@" ;; esac
            if [ -n "$native" ]; then
              for arg do
                shift
                case $arg in -march=native | -mtune=native | -mcpu=native) ;; *) set -- "$@" "$arg" ;; esac
              done
            fi
            if [ -n "$strict" ]; then
              for arg do
                shift
                case $arg in
                  -Werror) arg=-Wno-error ;;
                  -Werror[=-]*) arg=-Wno-error=${arg#-Werror?} ;;
                esac
                set -- "$@" "$arg"
              done
            fi
            set -f
            exec %1$s %2$s ${HPC_OPTION_FLAGS-} ${HPC_CPPFLAGS-} ${%3$s-} ${link:+${HPC_LDFLAGS-}} "$@" \\
              ${HPC_INCLUDE_FLAGS-} ${link:+-Wl,--enable-new-dtags ${HPC_LINK_FLAGS-} ${HPC_LDLIBS-}}
            """;

    private CompilerWrappers() {}

    static void write(Root root, Instance compiler) throws IOException {
        Compiler settings = compiler.descriptor().compiler().orElseThrow();
        List<String> flags = new ArrayList<>(settings.mapsPaths() ? prefixMaps(root) : List.of());
        flags.addAll(Arrays.asList(settings.flag(compiler.target()).split(" ")));
        if (compiler.target() == Target.X86_64_V4
                && compiler.name().equals("gcc")
                && VersionRange.parse("12:").contains(compiler.version())) {
            // With 512-bit moves, GCC would copy even the padded root in pieces that relocation cannot find.
            flags.addAll(List.of("-mmove-max=128", "-mstore-max=128"));
        }
        compiler.select(settings.flags()).forEach(flag -> flags.add(new Lookups(compiler, root).expand(flag)));
        flags.removeIf(String::isEmpty);
        for (Map.Entry<String, Path> program : root.programs(compiler).entrySet()) {
            Shell.writeScript(
                    root.commandFolder(compiler).resolve(program.getKey()),
                    SCRIPT.formatted(
                            Shell.quote(program.getValue()),
                            Shell.command(flags),
                            flagVariable(settings, program.getKey())));
        }
    }

    /** The variable with the descriptor's own options for the language of this program. */
    private static String flagVariable(Compiler settings, String program) {
        if (program.equals("c++") || program.equals(settings.commands().get("cxx"))) {
            return "HPC_CXXFLAGS";
        }
        return program.equals(settings.commands().get("fc")) ? "HPC_FFLAGS" : "HPC_CFLAGS";
    }

    /** Some versions of GCC hand only the debug map on to the assembler, so both are given. */
    static List<String> prefixMaps(Root root) {
        return Stream.of("file", "debug")
                .map(kind -> "-f" + kind + "-prefix-map=" + root.path() + "=" + MAPPED_ROOT)
                .toList();
    }
}
