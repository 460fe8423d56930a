package dev.hpcmaven.importers.spack.internal;

import dev.hpcmaven.lockfile.descriptor.Catalogue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Spack's names for packages and compilers, and the plugin's. */
public final class Names {
    public static final Set<String> LANGUAGES = Set.of("c", "cxx", "fortran");

    /** Those after the plugin's own can be described by a site. */
    public static final List<String> COMPILERS = List.of(
            "gcc", "clang", "oneapi", "aocc", "rocmcc", "nvhpc", "cce", "intel", "fj", "arm", "nag", "pgi", "xl",
            "xl_r");

    /** Compilers that do not run on Linux. */
    public static final Set<String> FOREIGN = Set.of("apple-clang", "msvc");

    /** The variants for GPU architectures, with the value that stands for Spack's {@code none}. */
    public static final Map<String, String> USUAL_ARCHITECTURES = Map.of("cuda_arch", "80", "amdgpu_target", "gfx90a");

    private static final Map<String, String> COMPILER_PACKAGES = Map.of(
            "llvm",
            "clang",
            "intel-oneapi-compilers",
            "oneapi",
            "llvm-amdgpu",
            "rocmcc",
            "intel-oneapi-compilers-classic",
            "intel",
            "acfl",
            "arm",
            "dpcpp",
            "oneapi");
    private static final Map<String, String> EXTERNALS =
            Map.of("pkgconfig", "pkg-config", "gmake", "make", "intel-oneapi-mpi", "intel-mpi");

    private Names() {}

    /** The new API writes {@code 7zip} as {@code _7zip}, and dashes as underscores. */
    public static String ofFolder(String folder) {
        return folder.replaceFirst("^_", "").replace('_', '-').toLowerCase(Locale.ROOT);
    }

    public static String ofPackage(String name) {
        return EXTERNALS.getOrDefault(name, name.replace('_', '-').toLowerCase(Locale.ROOT));
    }

    /** Whether the machine supplies it, unless a stack says otherwise. */
    public static boolean isExternal(String name) {
        return name.equals("mpi") || Catalogue.shippedNames().contains(ofPackage(name));
    }

    public static String ofCompiler(String name) {
        return COMPILER_PACKAGES.getOrDefault(name, name);
    }
}
