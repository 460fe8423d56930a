package dev.hpcmaven.importers.rpm;

import dev.hpcmaven.importers.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One build of OpenHPC's matrix. The family {@code other} stands for every compiler or MPI that OpenHPC lacks. */
record Cell(String compiler, String mpi, String architecture) {
    static final String OTHER = "other";

    private static final Map<String, String> MACROS = Tables.load(Cell.class, "macros");
    private static final List<String> COMPILERS = List.of("intel", "llvm", "arm1", OTHER);
    private static final List<String> MPIS = List.of("mpich", "mvapich2", "impi", OTHER);

    /** The first is OpenHPC's default. GCC and Open MPI are the newest families that the spec names. */
    static List<Cell> matrix(String spec) {
        List<Cell> cells = new ArrayList<>();
        List<String> mpis = families(spec, "mpi", newest("openmpi", 5, spec), MPIS);
        for (String compiler : families(spec, "compiler", newest("gnu", 14, spec), COMPILERS)) {
            for (String mpi : mpis) {
                cells.add(new Cell(compiler, mpi, "x86_64"));
                cells.add(new Cell(compiler, mpi, "aarch64"));
            }
        }
        return cells;
    }

    /** One family will do for a spec that never tests which it is. */
    private static List<String> families(String spec, String kind, String usual, List<String> others) {
        boolean tested =
                Pattern.compile("%(el)?if.*" + kind + "_family").matcher(spec).find();
        return Stream.concat(Stream.of(usual), tested ? others.stream() : Stream.empty())
                .toList();
    }

    private static String newest(String family, int least, String spec) {
        return family
                + Pattern.compile("\"" + family + "(\\d{1,2})\"")
                        .matcher(spec)
                        .results()
                        .map(it -> Integer.parseInt(it.group(1)))
                        .reduce(least, Math::max);
    }

    /** The conditions that hold here. That on the MPI is last, since what follows a {@code ^} speaks of it. */
    List<String> specs() {
        String compilerName = switch (compiler) {
            case "intel" -> "oneapi";
            case "llvm" -> "clang";
            case "arm1" -> "arm";
            case OTHER -> OTHER;
            default -> "gcc";
        };
        return List.of("%" + compilerName, "target=" + architecture + ":", "^" + Requirements.packageName(mpi));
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
        MACROS.forEach(macros::define);
        return macros;
    }
}
