package dev.hpcmaven.importers.rpm;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.PackageNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One build of OpenHPC's matrix. The family {@code other} stands for every compiler or MPI that OpenHPC lacks. */
record Cell(String compiler, String mpi, String architecture) {
    static final String OTHER = "other";

    private static final List<String> MPIS = List.of("mpich", "mvapich2", "impi", OTHER);

    /** The first is OpenHPC's default. GCC and Open MPI are the newest families that the spec names. */
    static List<Cell> matrix(String spec) {
        List<Cell> cells = new ArrayList<>();
        List<String> mpis = Stream.concat(Stream.of(newest("openmpi", 5, spec)), MPIS.stream())
                .toList();
        for (String compiler : List.of(newest("gnu", 14, spec), "intel", "llvm", "arm1", OTHER)) {
            for (String mpi : mpis) {
                cells.add(new Cell(compiler, mpi, "x86_64"));
                cells.add(new Cell(compiler, mpi, "aarch64"));
            }
        }
        return cells;
    }

    private static String newest(String family, int least, String spec) {
        return family
                + Pattern.compile("\"" + family + "(\\d{1,2})\"")
                        .matcher(spec)
                        .results()
                        .map(it -> Integer.parseInt(it.group(1)))
                        .reduce(least, Math::max);
    }

    /** The conditions that hold here. */
    List<String> specs() {
        String compilerName =
                switch (compiler) {
                    case "intel" -> "oneapi";
                    case "llvm" -> "clang";
                    case "arm1" -> "arm";
                    case OTHER -> OTHER;
                    default -> "gcc";
                };
        return List.of(
                "%" + compilerName,
                "^" + PackageNames.of(mpi.replaceFirst("^openmpi\\d+", "openmpi")),
                "target=" + architecture + ":");
    }

    /** What RPM on Enterprise Linux 9 and {@code OHPC_macros} define, with the prefix in place of the system's folders. */
    Macros macros() {
        Macros macros = new Macros();
        // The build service writes one cell's families at the top of a spec.
        macros.fix("compiler_family", compiler);
        macros.fix("mpi_family", mpi);
        macros.fix("_arch", architecture);
        macros.fix("_target_cpu", architecture);
        macros.fix("install_path", "{{prefix}}");
        macros.fix("buildroot", "{{$RPM_BUILD_ROOT}}");
        if (compiler.startsWith("gnu")) {
            macros.define("gnu_family", compiler);
        }
        try (InputStream table = requireNonNull(Cell.class.getResourceAsStream("macros.properties"))) {
            Properties bodies = new Properties();
            bodies.load(table);
            bodies.stringPropertyNames().forEach(name -> macros.define(name, bodies.getProperty(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return macros;
    }
}
