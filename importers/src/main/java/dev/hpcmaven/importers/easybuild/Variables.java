package dev.hpcmaven.importers.easybuild;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that EasyBuild and its modules set for a build, in a descriptor's look-ups. */
final class Variables {
    static final Pattern REFERENCE = Pattern.compile("\\$(?:\\{(\\w+)}|\\(([A-Z]\\w+)\\)|(\\w+))");

    private static final Pattern OF_PACKAGE = Pattern.compile("EB(ROOT|VERSION)(\\w+)");
    private static final Pattern NUMERICAL = Pattern.compile(
            "LIB(BLAS|LAPACK|SCALAPACK|FFT)(?:_MT)?|(BLAS|LAPACK|BLAS_LAPACK|SCALAPACK|FFTW?)_(LIB|INC)_DIR");
    private static final String MKL = "intel-oneapi-mkl";
    private static final Map<String, String> HOMES = Map.of(
            "JAVA_HOME",
            "java",
            "CUDA_HOME",
            "cuda",
            "CUDA_ROOT",
            "cuda",
            "BOOST_ROOT",
            "boost",
            "MKLROOT",
            MKL,
            "EBROOTIMKL",
            MKL);

    private final String own;
    private final Needs needs;
    private final Flags flags;
    private final Function<String, Optional<String>> collection;
    private boolean fortran;

    /** {@code collection} gives the package for the part of a name after {@code EBROOT}. */
    Variables(String own, Needs needs, Flags flags, Function<String, Optional<String>> collection) {
        this.own = Needs.variable(own);
        this.needs = needs;
        this.flags = flags;
        this.collection = collection;
    }

    /** Whether a Fortran compiler was asked for. */
    boolean needFortran() {
        return fortran;
    }

    Optional<String> value(String name) {
        Matcher ofPackage = OF_PACKAGE.matcher(name);
        Matcher numerical = NUMERICAL.matcher(name);
        if (HOMES.containsKey(name) && needs.has(HOMES.get(name))) {
            return Optional.of("{{dep." + HOMES.get(name) + ".prefix}}");
        } else if (ofPackage.matches()) {
            return ofPackage(ofPackage.group(2), ofPackage.group(1).equals("ROOT") ? "prefix" : "version");
        } else if (numerical.matches()) {
            return numerical.group(1) != null
                    ? numerical(numerical.group(1), "")
                    : numerical(numerical.group(2), numerical.group(3));
        } else if (Flags.VARIABLES.contains(name)) {
            return expand(flags.value(name), other -> other.startsWith("EB") ? value(other) : Optional.empty());
        }
        return compiler(name);
    }

    private Optional<String> compiler(String name) {
        fortran |= name.matches("(MPI)?(FC|F77|F90)(_SEQ)?");
        String command = name.contains("CXX") ? "cxx" : name.contains("CC") ? "cc" : "fc";
        Optional<String> wrapper = Optional.of("{{dep.mpi.mpi" + command.replace("fc", "fort") + "}}")
                .filter(any -> needs.has("mpi"));
        return switch (name) {
            case "CC", "CXX", "FC", "F77", "F90" ->
                wrapper.filter(any -> flags.has("usempi")).or(() -> Optional.of("{{" + command + "}}"));
            case "CC_SEQ", "CXX_SEQ", "FC_SEQ", "F77_SEQ", "F90_SEQ" -> Optional.of("{{" + command + "}}");
            case "MPICC", "MPICXX", "MPIFC", "MPIF77", "MPIF90" -> wrapper;
            case "MPI_INC_DIR" -> wrapper.map(any -> "{{dep.mpi.prefix}}/include");
            case "MPI_LIB_DIR" -> wrapper.map(any -> "{{dep.mpi.libdir}}");
            case "OPTFLAGS" -> Optional.of(flags.value("CFLAGS").replaceFirst(" .*", ""));
            case "LIBS" -> Optional.of("-lm -lpthread");
            // The compiler's wrappers add the dependencies' folders to every call.
            case "CPPFLAGS", "LDFLAGS" -> Optional.of("");
            default -> Optional.empty();
        };
    }

    /** Under EasyBuild the modules of indirect dependencies are loaded too. One that is named becomes a direct one. */
    private Optional<String> ofPackage(String variable, String key) {
        if (variable.equals(own)) {
            return Optional.of("{{" + key + "}}");
        }
        Optional<String> name = needs.root(variable)
                .or(() -> collection.apply(variable).filter(it -> !it.matches("gcc(core)?|.*-compilers")));
        name.ifPresent(it -> needs.add(new Need(it, "", false)));
        return name.filter(needs::has).map(it -> "{{dep." + it + "." + key + "}}");
    }

    private Optional<String> numerical(String kind, String folder) {
        if (needs.has(MKL) && !kind.equals("SCALAPACK")) {
            String root = "{{dep." + MKL + ".prefix}}";
            return Optional.of(
                    switch (folder) {
                        case "LIB" -> "{{dep." + MKL + ".libdir}}";
                        case "INC" -> root + "/include" + (kind.startsWith("FFT") ? "/fftw" : "");
                        default -> "-lmkl_rt";
                    });
        }
        List<String> suppliers = kind.startsWith("FFT")
                ? List.of("fftw")
                : kind.equals("SCALAPACK") ? List.of("netlib-scalapack") : List.of("flexiblas", "openblas");
        return suppliers.stream().filter(needs::has).findFirst().flatMap(name -> switch (folder) {
            case "LIB" -> Optional.of("{{dep." + name + ".libdir}}");
            case "INC" ->
                Optional.of("{{dep." + name + ".prefix}}/include" + (name.equals("flexiblas") ? "/flexiblas" : ""));
            default ->
                switch (name) {
                    case "fftw" -> Optional.of("-lfftw3");
                    case "netlib-scalapack" -> numerical("BLAS", "").map(blas -> "-lscalapack " + blas);
                    default -> Optional.of("-l" + name + " -lgfortran");
                };
        });
    }

    /** Text that no shell reads, with its variables filled in. None if one of them has no value. */
    static Optional<String> expand(String text, Function<String, Optional<String>> values) {
        Matcher reference = REFERENCE.matcher(text);
        return reference.results().allMatch(it -> values.apply(name(it)).isPresent())
                ? Optional.of(reference.replaceAll(
                        it -> Matcher.quoteReplacement(values.apply(name(it)).orElseThrow())))
                : Optional.empty();
    }

    static String name(MatchResult reference) {
        return reference.group().replaceAll("[${}()]", "");
    }
}
