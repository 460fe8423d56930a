package dev.hpcmaven.importers.spack;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Spack's names for packages and compilers, and the plugin's. */
final class Names {
    static final Set<String> LANGUAGES = Set.of("c", "cxx", "fortran");

    /** Those after the plugin's own can be described by a site. */
    static final List<String> COMPILERS = List.of(
            "gcc", "clang", "oneapi", "aocc", "rocmcc", "nvhpc", "cce", "intel", "fj", "arm", "nag", "pgi", "xl",
            "xl_r");

    /** Compilers that do not run on Linux. */
    static final Set<String> FOREIGN = Set.of("apple-clang", "msvc");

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
    private static final Map<String, String> EXTERNALS = Map.of("pkgconfig", "pkg-config", "gmake", "make");

    /** A virtual package has no recipe, so an import with dependencies takes a common provider. */
    private static final Map<String, String> PROVIDERS = Map.ofEntries(
            Map.entry("zlib-api", "zlib"),
            Map.entry("iconv", "libiconv"),
            Map.entry("blas", "openblas"),
            Map.entry("lapack", "openblas"),
            Map.entry("scalapack", "netlib-scalapack"),
            Map.entry("fftw-api", "fftw"),
            Map.entry("jpeg", "libjpeg-turbo"),
            Map.entry("uuid", "util-linux-uuid"),
            Map.entry("unwind", "libunwind"),
            Map.entry("elf", "elfutils"),
            Map.entry("awk", "gawk"),
            Map.entry("yacc", "bison"),
            Map.entry("szip", "libaec"),
            Map.entry("tbb", "intel-tbb"),
            Map.entry("rpc", "libtirpc"),
            Map.entry("java", "openjdk"),
            Map.entry("lua-lang", "lua"));

    private Names() {}

    /** The new API writes {@code 7zip} as {@code _7zip}, and dashes as underscores. */
    static String ofFolder(String folder) {
        return folder.replaceFirst("^_", "").replace('_', '-').toLowerCase(Locale.ROOT);
    }

    static String ofPackage(String name) {
        return EXTERNALS.getOrDefault(name, name.replace('_', '-').toLowerCase(Locale.ROOT));
    }

    static String ofCompiler(String name) {
        return COMPILER_PACKAGES.getOrDefault(name, name);
    }

    static Optional<String> usualProvider(String virtual) {
        return Optional.ofNullable(PROVIDERS.get(virtual));
    }
}
