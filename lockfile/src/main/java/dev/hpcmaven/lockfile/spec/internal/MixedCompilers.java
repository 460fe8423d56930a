package dev.hpcmaven.lockfile.spec.internal;

import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import java.util.List;
import java.util.Optional;

/**
 * The spec of a compiler that takes Fortran from another, as in {@code %c,cxx=clang %fortran=gcc}. It is that of the C
 * compiler, with the other as its one dependency. Its name is empty if only the Fortran compiler is named.
 */
public final class MixedCompilers {
    public static final String FORTRAN = "fortran";

    private MixedCompilers() {}

    public static Spec of(Spec c, Spec fortran) {
        return new Spec(
                c.name(),
                c.versions(),
                Settings.NONE,
                Optional.empty(),
                "",
                "",
                List.of(new Spec(
                        fortran.name(),
                        fortran.versions(),
                        Settings.NONE,
                        Optional.empty(),
                        "",
                        "",
                        List.of(),
                        Settings.NONE,
                        List.of(FORTRAN))));
    }

    /** The part for C and C++. */
    public static Spec c(Spec compiler) {
        return fortran(compiler).isEmpty() ? compiler : plain(compiler);
    }

    public static Optional<Spec> fortran(Spec compiler) {
        return compiler.dependencies().stream()
                .filter(it -> it.virtuals().contains(FORTRAN))
                .map(MixedCompilers::plain)
                .findFirst();
    }

    /** As it follows a package in a spec. */
    public static String write(Spec compiler) {
        return fortran(compiler)
                .map(it -> (compiler.name().isEmpty() ? "" : " %c,cxx=" + c(compiler)) + " %fortran=" + it)
                .orElseGet(() -> " %" + compiler);
    }

    private static Spec plain(Spec spec) {
        return Spec.of(spec.name(), spec.versions(), Settings.NONE);
    }
}
