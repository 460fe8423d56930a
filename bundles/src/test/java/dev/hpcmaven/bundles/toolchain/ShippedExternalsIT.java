package dev.hpcmaven.bundles.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Detection;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.Truth;
import dev.hpcmaven.lockfile.stack.SiteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The vendors' products are scripts that print what the real ones do. */
class ShippedExternalsIT {
    private static final Catalogue SHIPPED = new Catalogue(Path.of(""), List.of(), Map.of());
    private static final List<String> RIVALS =
            List.of("clang", "aocc", "rocmcc", "cce", "oneapi", "nvhpc", "openmpi", "mpich", "intel-mpi");

    @TempDir
    Path prefix;

    @ParameterizedTest(name = "{0}@{1}")
    @CsvSource(delimiter = '|', textBlock = """
            oneapi    | 2021.4.0 | icx --version      | Intel(R) oneAPI DPC++/C++ Compiler 2021.4.0 (2021.4.0.20210924)
            oneapi    | 2021.1.2 | icx --version      | Intel(R) oneAPI DPC++ Compiler 2021.1.2 (2020.10.0.1214)
            aocc      | 4.1.0    | clang --version    | AMD clang version 16.0.3 (CLANG: AOCC_4.1.0-Build#270 2023_07_10)
            aocc      | 3.1.0    | clang --version    | AMD clang version 12.0.0 (CLANG: AOCC_3_1_0-Build#126 2021_06_07)
            rocmcc    | 7.0.2    | amdclang --version | AMD clang version 20.0.0git (https://github.com/RadeonOpenCompute/llvm-project roc-7.0.2 25385)
            nvhpc     | 20.9     | nvc --version      | nvc 20.9-0 LLVM 64-bit target on x86-64 Linux -tp haswell
            cce       | 16.0.1   | cc --version       | Cray clang version 16.0.1  (6d4824324d375100ba18ca639dfc956fe6546d06)
            clang     | 15.0.6   | clang --version    | Debian clang version 15.0.6
            openmpi   | 4.1.4    | mpicc --showme:version | mpicc: Open MPI 4.1.4 (Language: C)
            mpich     | 4.0.2    | mpicc -v           | mpicc for MPICH version 4.0.2
            intel-mpi | 2021.12  | mpiexec --version  | Intel(R) MPI Library for Linux* OS, Version 2021.12 Build 20240213 (id: 4f55822)
            intel-mpi | 2019.9   | mpiexec --version  | Intel(R) MPI Library for Linux* OS, Version 2019 Update 9 Build 20200923
            libtool   | 2.4.7    | libtoolize --version | libtoolize (GNU libtool) 2.4.7
            binutils  | 2.35.2   | nm --version       | GNU nm version 2.35.2-43.el9
            """)
    void aStandInScriptIsKnownByWhatItPrintsAndTakenForNoOther(
            String name, String version, String command, String output) throws IOException {
        for (String program : detection(name).commands().values()) {
            Shell.writeScript(
                    prefix.resolve("bin").resolve(program),
                    "[ \"${0##*/} $*\" = " + Shell.quote(command) + " ] && echo " + Shell.quote(output) + "\n");
        }

        External found = find(name, Map.of("PATH", prefix + "/bin")).orElseThrow();

        assertThat(found.prefix()).isEqualTo(prefix.toRealPath());
        assertThat(found.version()).hasToString(version);
        assertThat(found.commands().keySet())
                .isEqualTo(detection(name).commands().keySet());
        assertThat(RIVALS)
                .filteredOn(rival ->
                        detection(rival).version().pattern().matcher(output).find())
                .isSubsetOf(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bzip2     | 1.0.8   | include/bzlib.h | bzip2/libbzip2 version 1.0.8 of 13 July 2019
            curl      | 7.88.1  | include/x86_64-linux-gnu/curl/curlver.h | #define LIBCURL_VERSION "7.88.1"
            libfabric | 1.17.0  | lib64/pkgconfig/libfabric.pc | Version: 1.17.0
            lz4       | 1.9.4   | include/lz4.h | #define LZ4_VERSION_MAJOR 1;#define LZ4_VERSION_MINOR  9;#define LZ4_VERSION_RELEASE 4
            ncurses   | 6.4     | include/curses.h | #define NCURSES_VERSION "6.4"
            openssl   | 1.1.1k  | include/openssl/opensslv.h | # define OPENSSL_VERSION_TEXT "OpenSSL 1.1.1k  FIPS 25 Mar 2021"
            rdma-core | 44.0    | lib/x86_64-linux-gnu/pkgconfig/libibverbs.pc | Version: 1.14.44.0
            readline  | 8.2     | include/readline/readline.h | #define RL_VERSION_MAJOR 8;#define RL_VERSION_MINOR 2
            slurm     | 22.5.8  | include/slurm/slurm_version.h | #define SLURM_VERSION_NUMBER 0x160508
            sqlite    | 3.40.1  | include/sqlite3.h | #define SQLITE_VERSION        "3.40.1"
            xz        | 5.4.1   | include/lzma/version.h | #define LZMA_VERSION_MAJOR 5;#define LZMA_VERSION_MINOR 4;#define LZMA_VERSION_PATCH 1
            zlib      | 1.2.13  | include/zlib.h | #define ZLIB_VERSION "1.2.13"
            zstd      | 1.5.4   | include/zstd.h | #define ZSTD_VERSION_MAJOR 1;#define ZSTD_VERSION_MINOR 5;#define ZSTD_VERSION_RELEASE 4
            """)
    void aSystemLibraryTellsItsVersionWithoutADescriptor(String name, String version, String file, String text)
            throws IOException {
        write(file, text.replace(';', '\n'));
        write("site.toml", "[[external]]\nspec = '" + name + "'\nprefix = '" + prefix + "'\n");

        assertThat(find(name, Map.of()).orElseThrow().version()).hasToString(version);
    }

    @Test
    void aCompilerGetsOnlyThoseOfTheUsersLibraryFoldersThatItNeeds() throws IOException {
        Shell.writeScript(
                prefix.resolve("bin/clang"),
                "case :$LD_LIBRARY_PATH: in *:/llvm/lib:*) echo clang version 19.1.7 ;; *) exit 127 ;; esac\n");
        Shell.writeScript(prefix.resolve("bin/flang-new"), "");

        External found = find("clang", Map.of("PATH", prefix + "/bin", "LD_LIBRARY_PATH", "/mine:/llvm/lib:/theirs"))
                .orElseThrow();

        assertThat(found.environment()).isEqualTo(Map.of("LD_LIBRARY_PATH", "/llvm/lib"));
        assertThat(found.commands().get("fc")).hasFileName("flang-new");
    }

    @Test
    void aStandInForCrayMpichIsKnownByItsHeader() throws IOException {
        write("include/mpi.h", "#define MPICH_VERSION \"3.4a2\"\n");
        write("include/cray_version.h", "#define CRAY_MPICH_VERSION 9.0.1.498\n");

        External found =
                find("cray-mpich", Map.of("CRAY_MPICH_DIR", prefix.toString())).orElseThrow();

        assertThat(found.version()).hasToString("9.0.1");
        assertThat(found.commands()).isEmpty();
    }

    @Test
    void aStandInForHipHasTheRocmReleaseAsItsVersionWhereThatIsRecorded() throws IOException {
        Map<String, String> environment = Map.of("ROCM_PATH", prefix.toString());
        Shell.writeScript(prefix.resolve("bin/hipcc"), "exit 1\n");
        write("include/hip/hip_runtime.h", "");
        write(
                "include/hip/hip_version.h",
                "#define HIP_VERSION_MAJOR 5\n#define HIP_VERSION_MINOR 2\n#define HIP_VERSION_PATCH 21153\n");
        assertThat(find("hip", environment).orElseThrow().version()).hasToString("5.2.21153");

        write(".info/version", "5.2.0-65\n");
        assertThat(find("hip", environment).orElseThrow().version()).hasToString("5.2.0");
    }

    @ParameterizedTest
    @CsvSource({
        "openmpi, mpicc.openmpi",
        "mpich, mpicc.mpich",
        "ninja, ninja",
        "meson, meson",
        "autoconf, autoconf",
        "automake, automake",
        "binutils, nm"
    })
    void findsWhatDebianInstalls(String name, String program) throws IOException {
        Path installed = Path.of("/usr/bin", program);
        assumeTrue(Files.exists(installed) || System.getenv("CI") != null, "needs " + installed);

        External found = find(name, Map.of("PATH", "/usr/bin")).orElseThrow();

        assertThat(found.isInSystemFolders()).isTrue();
        assertThat(found.commands().values()).map(Path::toRealPath).contains(installed.toRealPath());
    }

    @ParameterizedTest
    @CsvSource({
        "openmpi@1.10.7, mpi@3.1:, FALSE",
        "openmpi@4.1.4, mpi@3.1:, TRUE",
        "openmpi@4.1.4, mpi@4:, FALSE",
        "mpich@3.4.3, mpi@4:, FALSE",
        "mpich@4.0.2, mpi@4:, TRUE",
        "cray-mpich@8.1.32, mpi@4:, FALSE",
        "cray-mpich@9.0.1, mpi@4:, TRUE"
    })
    void anMpiProvidesTheStandardOfItsVersion(String mpi, String wanted, Truth expected) {
        assertThat(assumed(mpi).satisfies(Spec.parseNamed(wanted))).isEqualTo(expected);
    }

    private Optional<External> find(String name, Map<String, String> environment) {
        Wanted wanted = new Wanted(name, assumed(name), List.of(), Set.of(), new TreeSet<>(), Set.of());
        ExternalFinder finder =
                new ExternalFinder(SiteFile.read(prefix.resolve("site.toml")), Machine.current(environment));
        return Optional.ofNullable(finder.find(List.of(wanted)).found().get(name));
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(prefix.resolve(file).getParent());
        Files.writeString(prefix.resolve(file), text);
    }

    private static Instance assumed(String text) {
        Spec spec = Spec.parseNamed(text);
        return new Instance(
                descriptor(spec.name()), Instance.Kind.ASSUMED, spec, Target.X86_64, Optional.empty(), List.of());
    }

    private static Detection detection(String name) {
        return descriptor(name).detection().orElseThrow();
    }

    private static Descriptor descriptor(String name) {
        return SHIPPED.external(name, new Location("stack.toml", 0, ""));
    }
}
