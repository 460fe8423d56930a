package dev.hpcmaven.lockfile.solver;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The providers that most sites mean by a virtual package. By name alone, a vendor's would often come first. */
public final class UsualProviders {
    /** Those of one virtual package are in order, and the first is the usual one. */
    private static final List<Map.Entry<String, String>> ALL = List.of(
            Map.entry("mpi", "openmpi"),
            Map.entry("mpi", "mpich"),
            Map.entry("blas", "openblas"),
            Map.entry("lapack", "openblas"),
            Map.entry("fftw-api", "fftw"),
            Map.entry("zlib-api", "zlib"),
            Map.entry("iconv", "libiconv"),
            Map.entry("scalapack", "netlib-scalapack"),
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
            Map.entry("lua-lang", "lua"),
            Map.entry("armci", "armcimpi"),
            Map.entry("flame", "libflame"),
            Map.entry("fuse", "libfuse"),
            Map.entry("gl", "glx"),
            Map.entry("glu", "mesa-glu"),
            Map.entry("golang", "go"),
            Map.entry("go-or-gccgo-bootstrap", "go-bootstrap"),
            Map.entry("libglx", "mesa"),
            Map.entry("libllvm", "llvm"),
            Map.entry("luajit", "lua-luajit-openresty"),
            Map.entry("mariadb-client", "mariadb-c-client"),
            Map.entry("mkl", "intel-oneapi-mkl"),
            Map.entry("mysql-client", "mysql"),
            Map.entry("opencl", "pocl"),
            Map.entry("pil", "py-pillow"),
            Map.entry("qmake", "qt-base"),
            Map.entry("xkbdata-api", "xkeyboard-config"),
            Map.entry("xxd", "xxd-standalone"));

    private static final List<String> NAMES =
            ALL.stream().map(Map.Entry::getValue).toList();

    private UsualProviders() {}

    public static Optional<String> of(String virtual) {
        return ALL.stream()
                .filter(it -> it.getKey().equals(virtual))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Whatever they provide, the best first. */
    static List<String> names() {
        return NAMES;
    }
}
