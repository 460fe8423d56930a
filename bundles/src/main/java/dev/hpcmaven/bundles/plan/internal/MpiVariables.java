package dev.hpcmaven.bundles.plan.internal;

import dev.hpcmaven.lockfile.descriptor.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The variables that tell the wrappers of Open MPI, MPICH and Intel MPI which compiler to call. */
public final class MpiVariables {
    private MpiVariables() {}

    public static List<String> of(Language language) {
        List<String> names = new ArrayList<>();
        Stream.of("OMPI_", "MPICH_", "I_MPI_").forEach(family -> names.add(family + language.variable()));
        if (language == Language.FORTRAN) {
            // Their mpif77 and mpif90 do not read the variable of mpifort.
            names.addAll(List.of("MPICH_F77", "I_MPI_F77", "I_MPI_F90"));
        }
        return names;
    }
}
