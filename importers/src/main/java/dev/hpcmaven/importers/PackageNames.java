package dev.hpcmaven.importers;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The names of packages, which are Spack's where it is the same software, so that imports of any kind fit together. */
public final class PackageNames {
    private static final Map<String, String> RENAMED = Tables.load(PackageNames.class, "names");

    private PackageNames() {}

    /** For a name of EasyBuild, OpenHPC or a distribution. */
    public static String of(String foreign) {
        String name = foreign.toLowerCase(Locale.ROOT);
        return RENAMED.getOrDefault(
                name,
                name.replace("++", "pp")
                        .replace("+", "-plus")
                        .replaceAll("[^a-z0-9]+", "-")
                        .replaceAll("^-|-$", ""));
    }

    /** The virtual packages that one of these names stands for. */
    public static List<String> provided(String name) {
        return switch (name) {
            case "openmpi", "mpich", "mvapich2", "intel-mpi" -> List.of("mpi");
            case "openblas", "flexiblas", "netlib-lapack" -> List.of("blas", "lapack");
            case "netlib-scalapack" -> List.of("scalapack");
            case "fftw" -> List.of("fftw-api");
            default -> List.of();
        };
    }
}
