package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Imported;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuildSystemsTest extends Recipes {
    private static final String BOTH = """
            build_system(conditional("cmake", when="@2:"), "autotools", default="cmake")
            def cmake_args(self):
                return ["-DNEW=1"]
            def configure_args(self):
                return ["--old"]
            """;

    private Built built(String spec) throws IOException {
        return Built.of(folder.resolve("out"), spec);
    }

    @Test
    void theVariantChoosesAmongSeveral() throws IOException {
        clean("CMakePackage, AutotoolsPackage", BOTH);

        assertThat(built("demo").args()).containsExactly("-DCMAKE_BUILD_TYPE=Release", "-DNEW=1");
        assertThat(built("demo").commands()).isEmpty();
        for (String spec : List.of("demo build_system=autotools", "demo@1.5")) {
            assertThat(built(spec).args()).isEmpty();
            assertThat(built(spec).commands())
                    .containsExactly(
                            "true",
                            "true",
                            "true",
                            "${source}/configure --prefix=${demo.prefix} --old",
                            "make",
                            "make install");
        }
    }

    @Test
    void aDependentGetsTheOneThatItAsksFor() throws IOException {
        save("base", "Base(CMakePackage, AutotoolsPackage)", BOTH);
        clean("Package", "depends_on('base build_system=autotools')\ndef install(self, spec, prefix):\n    make()");

        assertThat(built("demo").instance().dependency("base").orElseThrow().toString())
                .contains("build_system=autotools");
    }

    @Test
    void oneThatCannotBeSpeltAsStepsIsALeftoverWhereItIsTheOnlyOne() throws IOException {
        convert(
                "CMakePackage",
                "build_system(conditional('cmake', when='@2:'), conditional('scons', when='@:1'))",
                Imported.Status.PARTIAL);

        assertThat(built("demo").leftovers()).isEmpty();
        assertThat(built("demo@1.5").leftovers()).containsExactly("these builds need another build system");
    }

    @Test
    void anInitialCacheIsWrittenAndGivenToCMake() throws IOException {
        String text = clean("CachedCMakePackage", """
                variant("fast", default=False)
                @property
                def cache_name(self):
                    return socket.gethostname()
                def initconfig_package_entries(self):
                    return [cmake_cache_option("FAST", "+fast" in self.spec)]
                """);

        assertThat(text).containsPattern("set\\(FAST ON CACHE BOOL \"\"\\)\\s+''', when = \"\\+fast\"");
        assertThat(built("demo").args()).startsWith("-C", "${source}/demo-initial-cache.cmake");
    }

    @Test
    void onlyTheVersionsThatNeedItAreBuiltWithOneJob() throws IOException {
        clean("MakefilePackage", "@property\ndef parallel(self):\n    return self.spec.satisfies('@2:')");

        assertThat(built("demo").instance().descriptor().build().parallel()).isTrue();
        assertThat(built("demo").commands()).startsWith("make");
        assertThat(built("demo@1.5").commands()).startsWith("make -j1");
    }

    @Test
    void pipUnderAnotherBuildSystemBecomesTheInstaller() throws IOException {
        clean("CMakePackage", """
                depends_on("python")
                @run_after("install")
                def bindings(self):
                    pip(*PythonPipBuilder.std_args(self), "--prefix=" + self.prefix, "python")
                """);

        assertThat(built("demo").commands()).containsExactly("${installer.python}");
    }
}
