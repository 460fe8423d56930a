package dev.hpcmaven.bundles.environment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleTreeTest {
    private static final String HIERARCHY = "\n[modules]\nlayout = 'hierarchy'\n";
    private static final String MATRIX = """
            externals = ['openmpi', 'mpich']
            [[matrix]]
            specs = ['app']
            compilers = ['gcc', 'clang']
            mpi = ['openmpi', 'mpich']
            exclude = ['%clang ^mpich']
            """;

    private Installed installed;

    @BeforeEach
    void describe(@TempDir Path folder) throws IOException {
        installed = new Installed(folder)
                .descriptor("zlib", "variants = { fast = { default = false }, arch = { default = 'a' } }")
                .descriptor("tool", "")
                .descriptor("png", "depends = ['zlib', { spec = 'tool', type = 'build' }]")
                .descriptor("app", "depends = ['zlib', 'mpi']");
    }

    @Test
    void aModuleLoadsWhatItsPackageNeedsToRunAndNoBuildTool() throws IOException {
        Map<String, String> files = files("specs = ['png']");

        assertThat(modules(files)).containsExactly("core/png/2", "core/zlib/2");
        assertThat(files.get("core/png/2")).contains("depends-on \"zlib/2\"", "setenv \"PNG_DIR\"");
        assertThat(files.get("core/png/2.lua")).contains("depends_on(\"zlib/2\")", "setenv(\"PNG_DIR\"");
    }

    @Test
    void aLibraryIsOfferedToCompilersAndUnlessItDeclinesToTheLoader() throws IOException {
        installed.descriptor("ssl", "module.library_path = false");

        assertThat(moduleWith("zlib", "lib/libz.so", "include/zlib.h"))
                .contains("\"LD_LIBRARY_PATH\"", "\"LIBRARY_PATH\"", "\"CPATH\"")
                .doesNotContain("LD_RUN_PATH");
        assertThat(moduleWith("ssl", "lib/libssl.so"))
                .contains("\"LD_RUN_PATH\"", "\"LIBRARY_PATH\"")
                .doesNotContain("LD_LIBRARY_PATH");
    }

    @Test
    void anInterpretersOwnPackagesStayOffThePythonPath() throws IOException {
        assertThat(moduleWith("tool", "lib/python3.9/site-packages/pip.py")).contains("PYTHONPATH");
        assertThat(moduleWith("tool", "lib/python3.9/os.py")).doesNotContain("PYTHONPATH");
    }

    /** A package's module, once its prefix has these files too. */
    private String moduleWith(String name, String... added) throws IOException {
        String stack = "specs = ['" + name + "']";
        String module = "core/" + name + "/2";
        Path prefix = Path.of(files(stack).get(module).replaceFirst("(?s).*_DIR\" \"([^\"]+)\".*", "$1"));
        for (String file : added) {
            AtomicFiles.writeString(prefix.resolve(file), "");
        }
        return files(stack).get(module);
    }

    @Test
    void buildsOfOneVersionAreNamedByTheVariantsThatDiffer() throws IOException {
        assertThat(modules(files("separate = ['zlib', 'zlib+fast', 'zlib+fast arch=b', 'zlib@1+fast']")))
                .containsExactly(
                        "core/zlib/1", "core/zlib/2-fast-arch-a", "core/zlib/2-fast-arch-b", "core/zlib/2-nofast");
    }

    @Test
    void aFlatMatrixIsNamedByCompilerAndMpi() throws IOException {
        assertThat(modules(files(MATRIX)))
                .containsExactly(
                        "core/app/2-clang",
                        "core/app/2-gcc-mpich",
                        "core/app/2-gcc-openmpi",
                        "core/zlib/2-clang",
                        "core/zlib/2-gcc");
    }

    @Test
    void buildsThatDifferOnlyFurtherDownAreNamedByTheirIds() throws IOException {
        assertThat(modules(files("separate = ['png ^zlib@1', 'png ^zlib@2']")))
                .filteredOn(name -> name.matches("core/png/2-\\p{XDigit}{12}"))
                .hasSize(2);
    }

    @Test
    void aHierarchyHasPlainNamesAndShowsAnMpiOnlyWhereItHasPackages() throws IOException {
        Map<String, String> files = files(MATRIX + HIERARCHY);

        assertThat(modules(files))
                .containsExactly(
                        "compiler/clang/9/openmpi/9",
                        "compiler/clang/9/zlib/2",
                        "compiler/gcc/9/mpich/9",
                        "compiler/gcc/9/openmpi/9",
                        "compiler/gcc/9/zlib/2",
                        "core/clang/9",
                        "core/gcc/9",
                        "mpi/clang/9/openmpi/9/app/2",
                        "mpi/gcc/9/mpich/9/app/2",
                        "mpi/gcc/9/openmpi/9/app/2");
        assertThat(files.get("compiler/gcc/9/mpich/9")).contains("\"MODULEPATH\" \"/tree/mpi/gcc/9/mpich/9\"");
    }

    @Test
    void aDependencyFromAnotherCompilerIsInSightOfItsDependent() throws IOException {
        assertThat(modules(files("specs = ['png %clang ^zlib %gcc']" + HIERARCHY)))
                .contains("compiler/clang/9/png/2", "compiler/clang/9/zlib/2", "compiler/gcc/9/zlib/2");
    }

    @Test
    void aCompilerThatTheMachineLacksStillOpensItsLevel() throws IOException {
        installed.lacking.add("gcc");

        assertThat(files("specs = ['zlib']" + HIERARCHY).get("core/gcc/9"))
                .contains("/tree/compiler/gcc/9", "which this machine lacks");
    }

    @Test
    void theDefaultIsTheStatedBuildOrThatOfSpecsOrTheNewest() throws IOException {
        String both = "separate = ['zlib@1', 'zlib@2']\n";

        assertThat(files(both).get("core/zlib/.modulerc")).contains("\"zlib/2\"");
        assertThat(files(both + "specs = ['zlib@1']").get("core/zlib/.modulerc"))
                .contains("\"zlib/1\"");
        assertThat(files(both + "modules.defaults = ['zlib@1']").get("core/zlib/.modulerc.lua"))
                .contains("\"zlib/1\"");
    }

    @Test
    void aDefaultThatMatchesNothingIsReportedUnlessItIsForAnotherProfile() throws IOException {
        assertThat(installed
                        .tree(
                                "specs = ['zlib']\nprofiles.more.specs = ['png']\nmodules.defaults = ['zlib@1', 'zilb', 'png']")
                        .warnings())
                .satisfiesExactly(
                        it -> assertThat(it).contains("zlib@1"),
                        it -> assertThat(it).contains("zilb"));
    }

    @Test
    void aCompilerOfTheStackDoesNotShutOutThePackagesThatItCompiled() throws IOException {
        installed.descriptor("owncc", "depends = ['zlib']\ncompiler.commands.cc = 'owncc'");
        String stack = "compiler = 'owncc'\nspecs = ['png']";

        assertThat(files(stack).get("core/png/2")).contains("depends-on \"owncc/2\"", "depends-on \"zlib/2-owncc\"");
        assertThat(files(stack).get("core/owncc/2")).doesNotContain("depends-on");
        assertThat(modules(files(stack + HIERARCHY))).contains("core/owncc/2", "compiler/owncc/2/png/2");
    }

    @Test
    void aPackageAddsToTheModulesOfThoseThatLinkOrRunIt() throws IOException {
        installed.descriptor("zlib", "module.dependents.paths.PLUGINS = '{{dependent.prefix}}/for-{{name}}'");
        installed.descriptor("tool", "module.dependents.env.TOOL = 'yes'");
        Map<String, String> files = files("specs = ['png']");

        assertThat(files.get("core/png/2"))
                .containsPattern("prepend-path \"PLUGINS\" \".*/png-2-\\w+/for-zlib\"")
                .doesNotContain("TOOL");
        assertThat(files.get("core/zlib/2")).doesNotContain("PLUGINS");
    }

    @Test
    void aValueWithALineBreakIsRefused() throws IOException {
        installed.descriptor("tool", "module.env.FLAGS = \"-a\\n-b\"");

        assertThatThrownBy(() -> files("specs = ['tool']"))
                .hasMessageContainingAll("tool/package.toml", "FLAGS", "line break");
    }

    @ParameterizedTest
    @CsvSource({
        "yaml-cpp,YAML_CPP_DIR",
        "7zip,_7ZIP_DIR",
        "git,GIT_INSTALL_DIR",
        "ccache,CCACHE_INSTALL_DIR",
        "git-lfs,GIT_LFS_DIR"
    })
    void thePrefixVariableIsValidAndMeansNothingElse(String name, String variable) {
        assertThat(Usage.prefixVariable(name)).isEqualTo(variable);
    }

    private Map<String, String> files(String stackToml) throws IOException {
        return installed.tree(stackToml).files(Path.of("/tree"));
    }

    private static List<String> modules(Map<String, String> files) {
        return files.keySet().stream()
                .filter(name -> files.containsKey(name + ".lua") && !name.endsWith(".modulerc"))
                .toList();
    }
}
