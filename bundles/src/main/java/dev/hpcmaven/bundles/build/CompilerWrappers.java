package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Scripts that stand for a compiler during builds. They add what must hold whatever a package's build system does: the
 * CPU target, the path mapping, and the dependencies' headers, libraries and run paths. The page
 * {@code docs/compiler-wrappers.md} lists every change that they make to a command line.
 *
 * <p>One set serves all builds of a run, and takes the dependencies from the environment. So a dependency that recorded
 * its compiler, as {@code mpicc} does, compiles with the flags of the package that calls it.
 */
final class CompilerWrappers {
    /** What the work root is called in debug data and {@code __FILE__}. */
    static final String MAPPED_ROOT = "/hpc";

    /** The programs that a wrapper runs for response files and for fixed-form Fortran. */
    private static final List<String> HELPERS = List.of("response-files.awk", "fortran-lines.awk");

    /** What {@code wrapper.sh} expects to stand above it. */
    private static final String SETTINGS = """
            compiler=%s root=%s helpers=%s
            dialect=%s quiet=%s loud=%s cxx_program=%s language_flags=${%s-} optimised=%s
            run() { exec "$compiler" $quiet %s $first $loud "$@"; }
            """;

    private static final Pattern DIALECT = Pattern.compile("(?:.+-)?(gcc|gfortran|clang)(?:-[\\d.]+)?");

    private CompilerWrappers() {}

    static void write(Root root, Instance compiler) throws IOException {
        Compiler settings = compiler.descriptor().compiler().orElseThrow();
        List<String> flags = new ArrayList<>(CompilerFolder.hide(root, compiler));
        flags.addAll(settings.mapsPaths() ? prefixMaps(root) : List.of());
        flags.addAll(Arrays.asList(settings.flag(compiler.target()).split(" ")));
        if (compiler.target() == Target.X86_64_V4
                && compiler.family().equals("gcc")
                && VersionRange.parse("12:").contains(compiler.version())) {
            // With 512-bit moves, GCC would copy even the padded root in pieces that relocation cannot find.
            flags.addAll(List.of("-mmove-max=128", "-mstore-max=128"));
        }
        compiler.select(settings.flags()).forEach(flag -> flags.add(new Lookups(compiler, root).expand(flag)));
        flags.removeIf(String::isEmpty);
        Path folder = root.commandFolder(compiler);
        for (String helper : HELPERS) {
            AtomicFiles.writeString(folder.resolve("." + helper), resource(helper));
        }
        for (Map.Entry<String, Path> program : root.programs(compiler).entrySet()) {
            String variable = flagVariable(settings, program.getKey());
            String dialect = dialect(settings, variable.equals("HPC_FFLAGS") ? Language.FORTRAN : Language.C);
            // Clang warns of each option that a call has no use for, which -Werror makes an error.
            boolean silenced =
                    dialect.equals("clang") && VersionRange.parse("14:").contains(compiler.version());
            List<String> own = new ArrayList<>(flags);
            if (dialect.equals("gfortran") && !CompilerFolder.isFixed(root, compiler)) {
                // It records the folder of its modules among its options, where no map applies.
                own.add("-gno-record-gcc-switches");
            }
            Shell.writeScript(
                    folder.resolve(program.getKey()),
                    SETTINGS.formatted(
                                    Shell.quote(program.getValue()),
                                    Shell.quote(root.path()),
                                    Shell.quote(folder),
                                    dialect,
                                    silenced ? "--start-no-unused-arguments" : "",
                                    silenced ? "--end-no-unused-arguments" : "",
                                    variable.equals("HPC_CXXFLAGS") ? "yes" : "",
                                    variable,
                                    flags.stream().anyMatch(flag -> flag.startsWith("-O")) ? "-O" : "",
                                    Shell.command(own))
                            + resource("wrapper.sh"));
        }
    }

    /** Whose own options a program takes, as told by its name. It is empty for a vendor's, which gets none. */
    private static String dialect(Compiler settings, Language language) {
        Matcher name = DIALECT.matcher(settings.commands().getOrDefault(language.command(), ""));
        return name.matches() ? name.group(1) : "";
    }

    private static String resource(String name) throws IOException {
        return IOUtils.toString(requireNonNull(CompilerWrappers.class.getResource(name)), UTF_8);
    }

    /** The variable with the descriptor's own options for the language of this program. */
    private static String flagVariable(Compiler settings, String program) {
        if (program.equals("c++") || program.equals(settings.commands().get("cxx"))) {
            return "HPC_CXXFLAGS";
        }
        return program.equals(settings.commands().get("fc")) ? "HPC_FFLAGS" : "HPC_CFLAGS";
    }

    static List<String> prefixMaps(Root root) {
        return prefixMaps(root.path(), MAPPED_ROOT);
    }

    /** Some versions of GCC hand only the debug map on to the assembler, so both are given. */
    static List<String> prefixMaps(Path folder, String name) {
        return Stream.of("file", "debug")
                .map(kind -> "-f" + kind + "-prefix-map=" + folder + "=" + name)
                .toList();
    }
}
