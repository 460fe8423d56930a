package dev.hpcmaven.importers.easybuild;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.importers.Imported;
import dev.hpcmaven.importers.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EasyBuildFormatTest {
    private static final String DIGEST = "ab".repeat(32);

    @TempDir
    Path folder;

    private static String config(String name, String version, String toolchain, String rest) {
        return """
                easyblock = 'ConfigureMake'
                name = '%s'
                version = '%s'
                homepage = 'https://example.org'
                description = "Transforms signals."
                toolchain = {'name': '%s', 'version': '%s'}
                source_urls = ['https://example.org/v%%(version_major_minor)s']
                sources = [SOURCELOWER_TAR_GZ]
                checksums = ['%s']
                """.formatted(name, version, toolchain.split("/")[0], toolchain.split("/")[1], DIGEST) + rest + "\n";
    }

    private Outcome convert(String... files) throws IOException {
        return Outcome.of(new EasyBuildFormat(""), folder, files);
    }

    private Outcome one(String rest) throws IOException {
        return convert("w.eb", config("Wavelet", "1.4.2", "GCCcore/13.2.0", rest));
    }

    @ParameterizedTest
    @CsvSource({"cuda_compute_capabilities", "tar_config_opts", "configopt", "a_future_parameter"})
    void aParameterThatDoesNotComeAcrossIsALeftover(String name) throws IOException {
        assertThat(one(name + " = ['8.0']").text("wavelet")).contains("the parameter " + name);
    }

    @Test
    void aBinarysInstallerIsRunWithoutBeingUnpacked() throws IOException {
        Outcome outcome = one("""
                easyblock = 'Binary'
                sources = ['setup-%(version)s.sh']
                install_cmd = '%(builddir)s/setup-%(version)s.sh %(installdir)s'
                """);

        assertThat(outcome.leftovers()).isEmpty();
        assertThat(outcome.text("wavelet"))
                .containsSubsequence("save_as", "\"setup-1.4.2.sh\"", "chmod = \"*\"", "{{source}}/setup-");
    }

    @Test
    void localVariablesAndDescriptionsAreNoLeftovers() throws IOException {
        assertThat(one("""
                local_unused = 1
                commit = 'abc'
                configopts = '--id=' + commit
                max_parallel = 1
                moduleclass = 'math'
                """).leftovers()).isEmpty();
    }

    @Test
    void optionsDependenciesAndModuleSettingsComeAcross() throws IOException {
        Outcome outcome = convert("w.eb", "# Licence: MIT\n" + config("Wavelet", "1.4.2", "gompi/2024a", """
                toolchainopts = {'pic': True, 'usempi': True, 'cstd': 'c++14', 'opt': True}
                builddependencies = [('Autotools', '2023'), ('pkgconf', '2.2.0'), ('Eigen', '3.4.0')]
                dependencies = [('netCDF', '4.9.2'), ('HDF5', '1.14.5', '-serial')]
                preconfigopts = 'autoreconf -i && '
                configure_opts = '--with-nc=$EBROOTNETCDF --nc-lib=$EBROOTNETCDF/lib64 CXXFLAGS="$CXXFLAGS -g" CC=$CC'
                sanity_check_paths = {'files': ['lib/libw.%s' % SHLIB_EXT, ('bin/a', 'bin/b')], 'dirs': []}
                modextrapaths = {MODULE_LOAD_ENV_HEADERS: 'include/%(namelower)s'}
                modextravars = {'WAVELET_NC': '$EBROOTNETCDF'}
                """));
        assertThat(outcome.leftovers()).isEmpty();
        assertThat(outcome.text("wavelet"))
                .contains(
                        "# Licence: MIT",
                        "\"https://example.org/v{{version.major_minor}}/wavelet-{{version}}.tar.gz\"",
                        "\"1.4.2\" = { sha256 = \"" + DIGEST + "\" }",
                        "\"netcdf-c@4.9.2\"",
                        "\"hdf5@1.14.5 suffix=serial\"",
                        "\"mpi\"",
                        "{ spec = \"automake\", type = \"build\" }",
                        "{ spec = \"pkg-config\", type = \"build\" }",
                        "CPATH = \"{{dep.eigen.prefix}}/include\"",
                        "system = \"autotools\"",
                        "options = [\"pic\", \"mpi\"]",
                        "{ run = [\"autoreconf\", \"-i\"] }",
                        "\"--with-nc={{dep.netcdf-c.prefix}}\"",
                        "\"--nc-lib={{dep.netcdf-c.libdir}}\"",
                        "\"CXXFLAGS=-O3 -std=c++14 -g\"",
                        "\"CC={{dep.mpi.mpicc}}\"",
                        "[\"lib/libw.so\", \"lib64/libw.so\"]",
                        "[exports.paths]\nCPATH = \"{{prefix}}/include/wavelet\"",
                        "[module.paths]\nCPATH = \"{{prefix}}/include/wavelet\"",
                        "WAVELET_NC = \"{{dep.netcdf-c.prefix}}\"");
    }

    @Test
    void everyEasyconfigOfAPackageStaysWithinReach() throws IOException {
        Outcome outcome = convert(
                "a.eb", config("Wavelet", "1.4", "GCC/12.3.0", "configopts = '--shared --old'"),
                "b.eb", config("Wavelet", "1.4.2", "GCC/12.3.0", "configopts = '--shared --slow'"),
                "c.eb", config("Wavelet", "1.4.2", "GCC/13.2.0", "configopts = '--shared'"),
                "d.eb",
                        config(
                                "Wavelet",
                                "1.4",
                                "GCC/13.2.0",
                                "versionsuffix = '-int64'\nconfigopts = '--shared --wide'"));
        assertThat(outcome.leftovers()).isEmpty();
        assertThat(outcome.text("wavelet")).containsOnlyOnce("--shared");
        assertThat(outcome.arguments("wavelet")).containsExactly("--shared");
        assertThat(outcome.arguments("wavelet@=1.4")).containsExactly("--shared", "--old");
        assertThat(outcome.arguments("wavelet toolchain=GCC-12.3.0")).containsExactly("--shared", "--slow");
        assertThat(outcome.arguments("wavelet suffix=int64")).containsExactly("--shared", "--wide");
        assertThatThrownBy(() -> outcome.solve("wavelet@1.4.2 suffix=int64"))
                .hasMessageContaining("no such easyconfig");
    }

    @Test
    void aLeftoverOrFailureConcernsOnlyItsOwnEasyconfig() throws IOException {
        Outcome outcome = convert(
                "a.eb", config("Wavelet", "1", "GCC/12.3.0", "easyblock = None"),
                "b.eb", config("Wavelet", "2", "GCC/12.3.0", ""),
                "c.eb", config("Wavelet", "3", "GCC/12.3.0", "configopts = open('x').read()"));
        assertThat(outcome.report().recipes())
                .extracting(it -> it.status().toString())
                .containsExactly("partial", "clean", "failed");
        assertThat(outcome.text("wavelet")).contains("reason = \"a custom easyblock\", when = \"@:1\"");
    }

    @Test
    void dependenciesAreFoundInTheCollectionAndSolve() throws IOException {
        convert(
                "w/Wavelet/w.eb", config("Wavelet", "1", "GCC/12.3.0", "dependencies = [('libreadline', '8.1')]"),
                "l/libreadline/a.eb",
                        config("libreadline", "8.1", "GCC/12.3.0", "builddependencies = [('CMake', '3.1')]"),
                "l/libreadline/b.eb", config("libreadline", "8.2", "GCC/13.2.0", ""),
                "c/CMake/c.eb", config("CMake", "3.1", "GCC/12.3.0", ""));
        Outcome outcome = Outcome.from(new EasyBuildFormat(""), folder, "w/Wavelet/w.eb", true);
        assertThat(outcome.report().recipes()).extracting(Imported::name).containsOnly("wavelet", "readline");
        assertThat(outcome.solve("wavelet").dependency("readline").orElseThrow().version())
                .hasToString("8.1");
    }

    @Test
    void aSiteNamesItsOwnToolchain() throws IOException {
        String text = config("Wavelet", "1", "ours/1.0", "");
        assertThat(convert("w.eb", text).leftovers())
                .containsExactly("6: the toolchain ours, for which -Dhpc.toolchains has no entry");
        Outcome outcome = Outcome.of(new EasyBuildFormat("theirs=foss, ours=%clang ^mpich"), folder);
        assertThat(outcome.leftovers()).isEmpty();
        assertThat(outcome.solve("wavelet %clang")
                        .dependency("mpi")
                        .orElseThrow()
                        .name())
                .isEqualTo("mpich");
        assertThatThrownBy(() -> outcome.solve("wavelet %gcc")).hasMessageContaining("written for %clang");
        assertThatThrownBy(() -> new EasyBuildFormat("ours=fos")).hasMessageContaining("foss");
        assertThatThrownBy(() -> new EasyBuildFormat("ours")).hasMessageContaining("expected NAME=TOOLCHAIN");
    }

    @Test
    void aCommandThatChangesTheShellStaysWithItsPhase() throws IOException {
        assertThat(one("preconfigopts = \"export A='%(installdir)s' && \"").text("wavelet"))
                .contains(
                        "system = \"autotools\"",
                        "[build.instead]\nconfigure",
                        "export A=''\"$PREFIX\"'' && ./configure --prefix=\"$PREFIX\"");
    }

    @Test
    void anIteratedBuildConfiguresAfreshForEachRound() throws IOException {
        assertThat(one("easyblock = 'CMakeMake'\nconfigopts = ['-DSHARED=%s' % x for x in ('OFF', 'ON')]")
                        .text("wavelet"))
                .containsSubsequence(
                        "-DSHARED=OFF", "\"install\"", "remove = \"{{build}}/*\"", "-DSHARED=ON", "\"install\"");
    }

    @Test
    void eachArchitectureGetsItsOwnSource() throws IOException {
        assertThat(
                        one("sources = ['w-%s.tar.gz' % {'x86_64': 'amd', 'aarch64': 'arm'}[ARCH]]\nchecksums = [{'w-amd.tar.gz': '"
                                        + DIGEST + "', 'w-arm.tar.gz': '" + "CD".repeat(32) + "'}]")
                                .text("wavelet"))
                .contains(
                        "w-arm.tar.gz\", when = \"target=aarch64:\"",
                        "cd".repeat(32) + "\", when = \"target=aarch64:\"");
    }

    @ParameterizedTest
    @CsvSource({
        "a/src/x.c, b/src/x.c, 1",
        "src/x.c.orig, src/x.c, 0",
        "src.orig/x.c, src/x.c, 0",
        "Makefile.orig, Makefile, 0",
        "wavelet/x.c.orig, wavelet/x.c, 0",
        "wavelet.orig/x.c, wavelet/x.c, 1",
        "wavelet-1.3/src/x.c.orig, wavelet-1.3/src/x.c, 1",
        "a/wavelet-1.4.2.orig/x.c, b/wavelet-1.4.2/x.c, 2",
        "apps/cli.orig/x.c, apps/cli/x.c, 0"
    })
    void theStripLevelFollowsFromThePatch(String before, String after, int level) throws IOException {
        Outcome outcome = convert(
                "w.eb",
                config("Wavelet", "1.4.2", "GCC/12.3.0", "patches = ['p.patch']"),
                "p.patch",
                "--- " + before + "\t2024-01-01\n+++ " + after + "\n@@ -1 +1 @@\n-a\n+b\n");
        assertThat(outcome.solve("wavelet")
                        .descriptor()
                        .patches()
                        .get(0)
                        .value()
                        .strip())
                .isEqualTo(level);
    }

    @Test
    void aPatchIsCheckedAndGetsTheVariablesThatItReads() throws IOException {
        String rest = "dependencies = [('zlib', '1.3')]\npatches = ['p.patch']\n";
        assertThat(convert("w.eb", config("Wavelet", "1", "GCC/12.3.0", rest), "p.patch", "+Z = $(EBROOTZLIB)\n")
                        .text("wavelet"))
                .contains("EBROOTZLIB = \"{{dep.zlib.prefix}}\"");
        assertThat(one(rest + "checksums += checksums").leftovers())
                .containsExactly("9: a patch that does not have its checksum");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            exts_list = [('a', '1')]                     | an extension that is no plain Python, R or Perl project
            os_deps = ['libudev-dev']                    | the parameter osdependencies
            configopts = '--z=$EBROOTZLIB'               | the variable EBROOTZLIB
            buildopts = 'SM=%(cuda_sm_space_sep)s'       | the template %(cuda_sm_space_sep)s
            buildopts = 'X=%(builddir)s/other'           | a path in %(builddir)s that depends on the archive's layout
            toolchainopts = {'optarch': '-mavx2'}        | the toolchain option optarch
            patches = [('extra.c', 'src')]               | a file in patches that is copied, fetched or applied with options
            """)
    void whatDoesNotComeAcrossIsALeftover(String line, String reason) throws IOException {
        assertThat(one(line).leftovers()).containsExactly("10: " + reason);
    }

    @ParameterizedTest
    @CsvSource({"wavelet-suite-Version_%(version)s, false", "Wavelet-1.4.2, false", "src, true", "wavelet, true"})
    void aStartFolderThatIsTheArchivesTopIsNotEntered(String start, boolean entered) throws IOException {
        assertThat(one("start_dir = '" + start + "'").text("wavelet").contains("directory"))
                .isEqualTo(entered);
    }

    @Test
    void anotherDigestIsLeftForTheLockToCheck() throws IOException {
        Outcome outcome = one("checksums = ['" + "0F".repeat(16) + "']");

        assertThat(outcome.leftovers()).isEmpty();
        assertThat(outcome.text("wavelet")).contains("checksum = \"" + "0f".repeat(16) + "\"");
    }
}
