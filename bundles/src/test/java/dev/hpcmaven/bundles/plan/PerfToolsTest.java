package dev.hpcmaven.bundles.plan;

import static dev.hpcmaven.bundles.plan.PerfTools.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Release;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** For the three Spack recipes, the expected values are Spack 0.22's, except where a comment says otherwise. */
class PerfToolsTest {
    private static final String CMAKE = "${cmake.cmake}";
    private static final String MAKE = "${make.make}";
    private static final String CONFIGURE = "./configure";
    private static final String SUITE = "rocm-validation-suite";

    @Test
    void timemoryTakesPythonAndEveryBackEndButMpiByDefault() {
        PerfTools timemory = plan("timemory");

        assertThat(timemory.version()).isEqualTo("master");
        assertThat(timemory.patches()).isEmpty();
        assertThat(timemory.arguments(CMAKE))
                .containsAll(timemory("ON", "BUILD_TOOLS", "BUILD_EXTRA_OPTIMIZATIONS", "BUILD_PYTHON"))
                .containsAll(timemory("ON", "USE_CALIPER", "USE_PAPI", "USE_CUPTI"))
                .containsAll(timemory("OFF", "BUILD_CALIPER", "BUILD_GTEST", "USE_MPI"))
                .contains(
                        "-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON",
                        "-DPAPI_ROOT_DIR=${papi.prefix}",
                        "-DPYTHON_EXECUTABLE=${python.command}",
                        "-DTIMEMORY_TLS_MODEL=global-dynamic")
                .noneMatch(argument -> argument.startsWith("-DMPI_"));
        assertThat(timemory.dependencies())
                .containsExactlyInAnyOrderElementsOf(cmakePackage(
                        "3.10",
                        linked("caliper", "cuda", "gperftools", "papi"),
                        "python@3: build,run",
                        "py-matplotlib run",
                        "py-numpy run",
                        "py-pillow run"));
    }

    @Test
    void timemoryWithMpiAndWithoutPython() {
        PerfTools timemory = plan("timemory+mpi~python");

        assertThat(timemory.arguments(CMAKE))
                .containsAll(timemory("ON", "BUILD_TOOLS", "BUILD_EXTRA_OPTIMIZATIONS"))
                .containsAll(timemory("ON", "USE_CALIPER", "USE_PAPI", "USE_CUPTI"))
                .containsAll(timemory("OFF", "BUILD_CALIPER", "BUILD_GTEST", "BUILD_PYTHON"))
                .contains(
                        "-DPAPI_ROOT_DIR=${papi.prefix}",
                        "-DMPI_C_COMPILER=${openmpi.mpicc}",
                        "-DMPI_CXX_COMPILER=${openmpi.mpicxx}")
                .noneMatch(argument -> argument.matches(".*(PYTHON_EXECUTABLE|TLS_MODEL).*"));
        assertThat(timemory.dependencies())
                .containsExactlyInAnyOrderElementsOf(
                        cmakePackage("3.10", linked("caliper", "cuda", "gperftools", "mpi", "papi")));
    }

    /** Spack's recipe drops cuda and gperftools, and never turns MPI on. */
    @ParameterizedTest
    @CsvSource({"+cuda+gperftools+mpi, ON", "~cuda~gperftools~mpi, OFF"})
    void everyVariantOfTimemoryReachesCMake(String variants, String state) {
        assertThat(plan("timemory" + variants).arguments(CMAKE))
                .containsAll(timemory(state, "USE_CUDA", "USE_CUPTI", "USE_GPERFTOOLS", "USE_MPI"));
    }

    @ParameterizedTest
    @CsvSource({"timemory+cupti~cuda, CUPTI is a part of CUDA", "mpip platform=darwin, darwin"})
    void refusesWhatCannotBeBuilt(String spec, String reason) {
        assertThatThrownBy(() -> plan(spec)).isInstanceOf(StackException.class).hasMessageContaining(reason);
    }

    @Test
    void mpipByDefault() {
        PerfTools mpip = plan("mpip");

        assertThat(mpip.version()).isEqualTo("3.5");
        assertThat(mpip.patches()).isEmpty();
        assertThat(mpip.arguments(MAKE)).isEmpty();
        assertThat(mpip.arguments(CONFIGURE)).containsExactlyInAnyOrderElementsOf(mpip(32, 8));
        // Spack's recipe leaves out binutils, and the zlib that libbfd needs.
        assertThat(mpip.dependencies())
                .containsAll(linked("mpi", "unwind", "binutils", "zlib"))
                .contains("python@2: build", "make build")
                .hasSize(6);
    }

    @Test
    void mpipWithSetjmpAndOtherLimits() {
        PerfTools mpip = plan("mpip+setjmp~demangling~mpi_io maxargs=64 stackdepth=16");

        assertThat(mpip.arguments(MAKE)).isEmpty();
        assertThat(mpip.arguments(CONFIGURE))
                .containsExactlyInAnyOrderElementsOf(mpip(
                        64, 16, "--disable-demangling", "--disable-mpi-io", "--disable-libunwind", "--enable-setjmp"));
        assertThat(mpip.dependencies())
                .containsAll(linked("mpi", "binutils", "zlib"))
                .contains("python@2: build", "make build")
                .hasSize(5);
    }

    @Test
    void mpipSwitchesEachPartOffOnce() {
        PerfTools mpip = plan("mpip~libunwind+setjmp~bfd~mpi_rma~mpi_nbc+add_shared_target");

        assertThat(mpip.arguments(CONFIGURE))
                .containsOnlyOnce("--disable-libunwind", "--disable-bfd", "--disable-mpi-rma", "--disable-mpi-nbc");
        assertThat(mpip.arguments(MAKE)).containsExactly("shared");
        assertThat(mpip.dependencies()).noneMatch(dependency -> dependency.startsWith("binutils"));
    }

    @ParameterizedTest
    @CsvSource({
        "^mpich, ${mpich.mpicc}, ${mpich.mpifort}",
        "%oneapi ^intel-mpi, ${intel-mpi.mpicc}, ${intel-mpi.mpifort}",
        "%cce ^cray-mpich, ${wrappers}/cc, ${wrappers}/ftn"
    })
    void mpipIsCompiledByWhatItsMpiOffers(String toolchain, String c, String fortran) {
        assertThat(plan("mpip " + toolchain).arguments(CONFIGURE)).contains("--with-cc=" + c, "--with-f77=" + fortran);
    }

    @Test
    void theNewestValidationSuite() {
        PerfTools suite = plan(SUITE);

        assertThat(suite.version()).isEqualTo("5.2.0");
        assertThat(suite.arguments(CMAKE))
                .endsWith(suite(
                        "Release",
                        "-DUT_INC:STRING=${googletest.prefix}/include",
                        "-DUT_LIB:STRING=${googletest.libdir}",
                        "-DHSAKMT_LIB_DIR:STRING=${hsakmt-roct.libdir}"));
        assertThat(suite.patches())
                .containsExactly(
                        "005-cleanup-path-reference-donot-download-googletest-yaml.patch", "006-library-path.patch");
        assertThat(suite.plan().environment()).containsEntry("HIPCC_PATH", "${hip.prefix}");
        assertThat(suite.edits())
                .containsExactly(List.of("rvs/conf/deviceid.sh.in", "@ROCM_PATH@/rvs", "${" + SUITE + ".prefix}/rvs"));
        // Spack's recipe uses hsakmt-roct without declaring it.
        assertThat(suite.dependencies())
                .containsExactlyInAnyOrderElementsOf(cmakePackage(
                        "3.5",
                        suiteLibraries("5.2.0", "googletest~shared", "hsakmt-roct@5.2.0"),
                        "doxygen build",
                        "zlib link"));
    }

    @Test
    void aDeprecatedValidationSuiteForDebugging() {
        PerfTools suite = plan(SUITE + "@4.3.1 build_type=Debug");

        assertThat(suite.version()).isEqualTo("4.3.1");
        assertThat(suite.arguments(CMAKE)).endsWith(suite("Debug"));
        assertThat(suite.patches()).map(name -> name.substring(0, 3)).containsExactly("001", "002", "003", "004");
        assertThat(suite.plan().environment()).containsEntry("HIPCC_PATH", "${hip.prefix}");
        assertThat(suite.edits()).isEmpty();
        assertThat(suite.dependencies())
                .containsExactlyInAnyOrderElementsOf(
                        cmakePackage("3.5", suiteLibraries("4.3.1", "hip-rocclr@4.3.1"), "zlib link"));
    }

    @Test
    void eachVersionOfTheValidationSuiteNeedsItsOwnRocm() {
        List<Release> releases = PerfTools.CATALOGUE.find(SUITE).orElseThrow().releases();

        assertThat(releases).hasSize(17).filteredOn(Release::deprecated).hasSize(10);
        assertThat(releases)
                .allSatisfy(release -> assertThat(
                                plan(SUITE + "@" + release.version()).dependencies())
                        .containsAll(suiteLibraries(release.version().toString())));
    }

    @ParameterizedTest
    @CsvSource({"gcc, x86_64", "gcc, aarch64", "oneapi, x86_64", "oneapi, aarch64"})
    void tauFollowsTheCompilerAndTheArchitecture(String compiler, String architecture) {
        PerfTools tau = plan("tau target=" + architecture + " %" + compiler);
        boolean intel = compiler.equals("oneapi");
        boolean x86 = architecture.equals("x86_64");

        List<String> expected = new ArrayList<>(words("""
                -arch={{capture.arch}} -prefix=${tau.prefix} -exec-prefix= -cc=mpicc -c++=mpicxx
                -mpi -mpit -mpiinc={{capture.mpi_include}} -mpilib={{capture.mpi_libdir}}
                -openmp -opari -pthread -iowrapper -slog2
                -bfd=${binutils.prefix} -otf=${otf2.prefix} -pdt=${pdt.prefix}
                -COMPENSATE -CPUTIME -PROFILE -PROFILECALLPATH -PROFILEPARAM"""));
        expected.addAll(words(intel ? "-fortran=ifx -oparicomp=oneapi" : "-fortran=gfortran"));
        expected.addAll(x86 ? List.of("-papi=${papi.prefix}") : List.of());
        expected.add("-useropt=-O2 -g" + (intel ? " -Wno-register" : "")
                + " -I{{capture.mpi_include}} -fno-strict-aliasing");
        expected.add("-extrashlibopts=-fPIC {{capture.mpi_library}} -L${tau.prefix}/lib");
        assertThat(tau.arguments(CONFIGURE)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(tau.patches()).containsExactly("tau-2.34.1.patch");
        assertThat(tau.dependencies().contains("papi build,link")).isEqualTo(x86);
        assertThat(tau.edits().stream().anyMatch(edit -> edit.contains("BITS = 64")))
                .isEqualTo(x86);
    }

    @ParameterizedTest
    @CsvSource({
        "gcc, openmpi, openmpi, -fopenmp, x86_64",
        "gcc, mpich, mpich3, -fopenmp, aarch64",
        "oneapi, intel-mpi, intel3, -qopenmp, x86_64",
        "oneapi, openmpi, openmpi, -qopenmp, aarch64"
    })
    void scalascaGetsItsToolchainsOptions(String compiler, String mpi, String suite, String openmp, String target) {
        PerfTools scalasca = plan("scalasca target=" + target + " %" + compiler + " ^" + mpi);

        assertThat(scalasca.arguments(CONFIGURE))
                .contains("MPICC=${" + mpi + ".mpicc}", "MPICXX=${" + mpi + ".mpicxx}")
                .filteredOn(argument -> argument.startsWith("--with-mpi="))
                .containsExactly("--with-mpi=" + suite);
        assertThat(scalasca.plan().environment())
                .containsEntry("HPC_OPTION_FLAGS", "-fPIC " + openmp)
                .containsEntry("CXX", "${" + mpi + ".mpicxx}");
        assertThat(scalasca.patches()).containsExactly("Scalasca-2.6.1_nowarn_omp_pragmas.patch");
        assertThat(scalasca.dependencies()).contains("cubew@4.8.2 build", "cubelib@4.8.2 build,link,run");
    }

    @Test
    void scalascaLimitsTracesOnlyToFileSystemsThatTheStackNames() {
        assertThat(plan("scalasca").moduleVariables()).isEmpty();
        assertThat(plan("scalasca trace_filesys=/scratch:/flash").moduleVariables())
                .isEqualTo(Map.of("SCAN_TRACE_FILESYS", "/scratch:/flash"));
    }

    @ParameterizedTest
    @EnumSource
    void theWholeStackIsPlannedForEveryMixOfProfiles(Platform platform) {
        for (String profiles : List.of("", "cuda", "rocm", "cuda rocm")) {
            Request request = PerfTools.STACK.request(platform, new TreeSet<>(words(profiles)));
            List<Instance> roots = new ArrayList<>(PerfTools.solve(request));
            request.separate().forEach(spec -> roots.addAll(PerfTools.solve(request.alone(spec))));
            List<Instance> all = Instance.closure(roots, Instance::needs);

            List<String> names = all.stream().map(Instance::name).toList();
            assertThat(names).contains("timemory", "mpip", "tau", "scalasca");
            assertThat(names.contains("cuda")).isEqualTo(profiles.contains("cuda"));
            assertThat(names.contains(SUITE)).isEqualTo(profiles.contains("rocm"));
            assertThat(all)
                    .filteredOn(instance -> !instance.isExternal())
                    .allSatisfy(instance -> assertThat(
                                    Planner.plan(instance, PerfTools.LAYOUT).stages())
                            .isNotEmpty());
        }
    }

    private static List<String> timemory(String state, String... options) {
        return Stream.of(options)
                .map(option -> "-DTIMEMORY_" + option + "=" + state)
                .toList();
    }

    /** Spack names the Fortran wrapper by its older name, mpif77, and does not say where binutils is. */
    private static List<String> mpip(int maxargs, int stackdepth, String... more) {
        return Stream.concat(
                        Stream.of(
                                "--prefix=${mpip.prefix}",
                                "--with-cc=${openmpi.mpicc}",
                                "--with-cxx=${openmpi.mpicxx}",
                                "--with-f77=${openmpi.mpifort}",
                                "--with-binutils-dir=${binutils.prefix}",
                                "--enable-maxargs=" + maxargs,
                                "--enable-stackdepth=" + stackdepth,
                                "--enable-internal-stackdepth=3"),
                        Stream.of(more))
                .toList();
    }

    private static String[] suite(String buildType, String... more) {
        return Stream.concat(
                        Stream.of(
                                "-DCMAKE_BUILD_TYPE=" + buildType,
                                "-DHIP_PATH:STRING=${hip.prefix}",
                                "-DHSA_PATH:STRING=${hsa-rocr-dev.prefix}",
                                "-DROCM_SMI_DIR:STRING=${rocm-smi-lib.prefix}",
                                "-DROCBLAS_DIR:STRING=${rocblas.prefix}",
                                "-DYAML_INC_DIR:STRING=${yaml-cpp.prefix}/include",
                                "-DYAML_LIB_DIR:STRING=${yaml-cpp.libdir}"),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    /** Spack's recipe declares neither hsa-rocr-dev nor pciutils. */
    private static List<String> suiteLibraries(String rocm, String... more) {
        List<String> specs = new ArrayList<>(List.of("yaml-cpp~shared", "pciutils"));
        words("hip hsa-rocr-dev rocblas rocm-smi-lib rocminfo").forEach(part -> specs.add(part + "@" + rocm));
        specs.addAll(List.of(more));
        return linked(specs.toArray(String[]::new));
    }

    private static List<String> linked(String... specs) {
        return Stream.of(specs).map(spec -> spec + " build,link").toList();
    }

    /** The build system adds CMake of any version, and make. */
    private static List<String> cmakePackage(String oldest, List<String> linked, String... others) {
        return Stream.of(List.of("cmake@" + oldest + ": build", "cmake build", "make build"), linked, List.of(others))
                .flatMap(List::stream)
                .toList();
    }

    private static List<String> words(String text) {
        return Stream.of(text.split("\\s+")).filter(word -> !word.isEmpty()).toList();
    }
}
