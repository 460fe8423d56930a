package dev.hpcmaven.importers.spack;

import static dev.hpcmaven.importers.Imported.Status.PARTIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.importers.Imported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What would be easy to drop without a word either comes across or is a leftover. */
class CleanIsTrueTest extends Recipes {
    private static final String TWO_SYSTEMS = "build_system('cmake', 'autotools', default='autotools')";

    @ParameterizedTest
    @ValueSource(
            strings = {"which('aprun')", "which('aprun') is not None", "which('aprun') != None", "which_string('aprun')"
            })
    void aProgramIsNotTakenAsFound(String test) throws IOException {
        assertThat(convert("CMakePackage", """
                def cmake_args(self):
                    return ["-DLAUNCHER=aprun" if %s else "-DLAUNCHER=srun"]
                """.formatted(test), PARTIAL))
                .contains("asking whether the machine has aprun", "-DLAUNCHER=srun")
                .doesNotContain("-DLAUNCHER=aprun");
    }

    @Test
    void aLoopOverAVersionGetsItsParts() throws IOException {
        clean(
                "CMakePackage",
                "def cmake_args(self):\n    major, minor = self.version\n    return [f'-DV={major}_{minor + 1}']");

        assertThat(Built.of(folder.resolve("out"), "demo").args()).endsWith("-DV=2_2");
    }

    @Test
    void conditionalValuesKeepTheirConditionWhenTheyAreTakenApart() throws IOException {
        save("base", "Base(CMakePackage)", "variant('std', default='11')\nvariant('new', default=False, when='@2:')");
        clean("CMakePackage", """
                later = conditional("17", "20", when="@2:")
                variant("std", default="11", values=("11", *later))
                depends_on("base")
                for each in later:
                    depends_on(f"base std={each.value}", when=f"{each.when} std={each.value}")
                def cmake_args(self):
                    return [name for name in ("new", "absent") if name in self.spec["base"].variants]
                """);
        Built built = Built.of(folder.resolve("out"), "demo std=20");

        assertThat(built.instance().dependency("base").orElseThrow())
                .hasToString("base@2.1~new build_type=Release std=20");
        assertThat(built.args()).endsWith("new");
        assertThat(Built.of(folder.resolve("out"), "demo ^base@1.5").args()).doesNotContain("new", "absent");
        assertThatThrownBy(() -> Built.of(folder.resolve("out"), "demo@1.5 std=20"))
                .hasMessageContaining("cannot be built");
    }

    @Test
    void librariesThatAreFoundBelowADependencyLieInItsFolderForThem() throws IOException {
        assertThat(clean("BundlePackage", """
                depends_on("mesa")
                @property
                def libs(self):
                    return find_libraries("libGL", self.spec["mesa"].prefix, recursive=True)
                """)).contains("libdir = \"{{dep.mesa.libdir}}\"");
    }

    @Test
    void aProviderAnswersForEachOfItsVirtuals() throws IOException {
        save("both", "Both(CMakePackage)", """
                provides("blas", "lapack@3")
                @property
                def blas_libs(self):
                    return find_libraries("libblas", self.prefix)
                @property
                def lapack_libs(self):
                    return LibraryList([self.prefix.extra.join("liblapack.so")])
                """);
        save("demo", "Demo(CMakePackage)", """
                depends_on("blas")
                depends_on("lapack")
                def cmake_args(self):
                    return [self.spec["blas"].libs.link_flags, self.spec["lapack"].libs.joined()]
                """);
        run(folder.resolve("repo"));

        assertThat(Built.of(folder.resolve("out"), "demo").args())
                .endsWith("-lblas", "${both.prefix}/extra/liblapack.so");
    }

    @Test
    void satisfiesDoesNotLookAmongTheDependenciesButInDoes() throws IOException {
        assertThat(clean("CMakePackage", """
                depends_on("zlib")
                def cmake_args(self):
                    spec = self.spec
                    return [self.define("A", spec.satisfies("zlib")), self.define("B", "zlib" in spec)]
                """)).contains("-DA:BOOL=OFF", "-DB:BOOL=ON");
    }

    @Test
    void aProgramThatIsOnlyRunIsAStep() throws IOException {
        assertThat(clean("Package", """
                def install(self, spec, prefix):
                    which("scons")("install")
                """)).contains("run = [\"scons\", \"install\"]");
    }

    @Test
    void aDependencyMustBeImportedWithTheBuildSystemThatIsAskedFor() throws IOException {
        save("cdf", "Cdf(AutotoolsPackage)", "");
        assertThat(clean("CMakePackage", "depends_on('cdf build_system=autotools')"))
                .contains("\"cdf\"");
        assertThat(convert("CMakePackage", "depends_on('cdf build_system=cmake', when='@2:')", PARTIAL))
                .contains("it needs cdf built with cmake, which is not how that is imported\", when = \"@2:\"");
    }

    @Test
    void aConditionOnTheBuildSystemOfADependencyIsDecided() throws IOException {
        save("cdf", "Cdf(CMakePackage, AutotoolsPackage)", TWO_SYSTEMS);
        assertThat(clean("CMakePackage", """
                depends_on("cdf")
                def cmake_args(self):
                    systems = ["cmake", "meson"]
                    return ["-DCDF=" + it for it in systems if self.spec.satisfies("^cdf build_system=" + it)]
                """))
                .contains("{ value = \"-DCDF=cmake\", when = \"^cdf build_system=cmake\" }")
                .doesNotContain("-DCDF=meson");
    }

    @Test
    void aLanguageKeepsItsCondition() throws IOException {
        assertThat(clean("CMakePackage", """
                variant("fortran", default=False)
                depends_on("c", type="build")
                depends_on("cxx", type="build", when="@2: %gcc")
                depends_on("fortran", type="build", when="+fortran")
                """))
                .contains("{ value = \"c++\", when = \"@2:\" }", "{ value = \"fortran\", when = \"+fortran\" }");
    }

    @Test
    void aLicenceKeepsItsCondition() throws IOException {
        assertThat(clean("CMakePackage", """
                license("MIT", when="@2:")
                license("GPL-2.0-only", when="@:1")
                """))
                .contains("{ value = \"MIT\", when = \"@2:\" }", "{ value = \"GPL-2.0-only\", when = \"@:1\" }");
    }

    @Test
    void intelsMpiIsThePluginsExternal() throws IOException {
        assertThat(clean("CMakePackage", "conflicts('^intel-oneapi-mpi')")).contains("^intel-mpi");
    }

    @Test
    void aClassDecoratorIsALeftover() throws IOException {
        Path file = save("demo", "Demo(CMakePackage)", "");
        Files.writeString(file, Files.readString(file).replace("class Demo", "@site.patched\nclass Demo"));
        assertThat(run(file).recipes().get(0).leftovers())
                .singleElement()
                .satisfies(it -> assertThat(it.reason()).contains("a class decorator"));
    }

    @Test
    void aMetaclassIsALeftover() throws IOException {
        assertThat(convert("CMakePackage, metaclass=Site", "", PARTIAL)).contains("a metaclass");
    }

    @Test
    void aBuilderWithAnUnknownBaseIsALeftover() throws IOException {
        Path file = save("demo", "Demo(CMakePackage)", "");
        Files.writeString(file, Files.readString(file) + "class CMakeBuilder(SiteBuilder):\n    pass\n");
        assertThat(run(file).recipes().get(0).status()).isEqualTo(PARTIAL);
    }

    @Test
    void aRepositorysPackagesWinOverItsOtherFolders() throws IOException {
        save("examples/demo", "Demo(CMakePackage)", "");
        save("packages/demo", "Demo(AutotoolsPackage)", "");
        Files.writeString(folder.resolve("repo/repo.yaml"), "repo:\n  namespace: site\n");
        assertThat(run(folder.resolve("repo")).recipes())
                .extracting(Imported::status)
                .containsExactly(Imported.Status.FAILED, Imported.Status.CLEAN);
        assertThat(folder.resolve("out/demo/package.toml")).content().contains("system = \"autotools\"");
    }
}
