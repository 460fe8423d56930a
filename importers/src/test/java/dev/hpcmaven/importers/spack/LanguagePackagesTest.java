package dev.hpcmaven.importers.spack;

import static dev.hpcmaven.importers.Imported.Status.PARTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LanguagePackagesTest extends Recipes {
    private static final String WHEEL = "version('3.0', sha256='" + SHA256
            + "', url='https://example.org/demo-3.0-py3-none-any.whl', expand=False)\n";

    private String withoutUrl(String base, String body) throws IOException {
        Path file = save("demo", "Demo(" + base + ")", body);
        Files.writeString(file, Files.readString(file).replaceFirst(" +url = .*\n", ""));
        assertThat(run(file).recipes())
                .allSatisfy(it -> assertThat(it.leftovers()).isEmpty());
        return Files.readString(folder.resolve("out/demo/package.toml"));
    }

    @Test
    void aPythonPackageKeepsItsSettingsFolderAndHooks() throws IOException {
        assertThat(withoutUrl("PythonPackage", """
                pypi = "demo/demo-2.1.tar.gz"
                build_directory = "python"
                variant("fast", default=False)
                def config_settings(self, spec, prefix):
                    return {"builddir": "b", "setup-args": {"-Dblas": "none"}}
                def global_options(self, spec, prefix):
                    return ["--fast"] if spec.satisfies("+fast") else []
                @run_before("install")
                def generate(self):
                    python("generate.py")
                """))
                .contains(
                        "mirror://pypi/packages/source/d/demo/demo-{{version}}.tar.gz",
                        "system = \"python\"",
                        "directory = \"python\"",
                        "\"builddir=b\"",
                        "\"setup-args=-Dblas=none\"",
                        "{ value = \"--global-option=--fast\", when = \"+fast\" }")
                .containsPattern("\\[build.before]\\s+build = [^]]*generate.py")
                .doesNotContain("py-pip");
    }

    @Test
    void aWheelIsUnpacked() throws IOException {
        assertThat(clean("PythonPackage", WHEEL)).contains("py3-none-any.whl").doesNotContain("save_as");
    }

    @Test
    void aRecipeThatRunsPipOnItsWheelNeedsNoPip() throws IOException {
        assertThat(clean("Package", WHEEL + """
                extends("python")
                def install(self, spec, prefix):
                    what = self.stage.archive_file if spec.satisfies("@3:") else "."
                    python("-m", "pip", *PythonPipBuilder.std_args(self), f"--prefix={prefix}", what)
                """))
                .contains("system = \"python\"")
                .doesNotContain("\"pip\"", "instead");
    }

    @Test
    void pipWithOptionsOfItsOwnIsALeftover() throws IOException {
        assertThat(convert("CMakePackage", """
                @run_after("install")
                def bindings(self):
                    pip(*PythonPipBuilder.std_args(self), "--target=lib", ".")
                """, PARTIAL)).contains("this use of pip");
    }

    @Test
    void anOptionForSetupPyInstallIsALeftover() throws IOException {
        assertThat(convert("PythonPackage", """
                def install_options(self, spec, prefix):
                    return ["--old"] if spec.satisfies("@:1") else []
                """, PARTIAL))
                .contains("setup.py install is not supported\", when = \"@:1\"");
    }

    @Test
    void anInstallOfItsOwnMakesNoWheel() throws IOException {
        assertThat(clean("PythonPackage", """
                def install(self, spec, prefix):
                    install_tree("bin", prefix.bin)
                """))
                .containsPattern("\\[build.instead]\\s+build = .*\"true\".*\\s+install = [^]]*copy = \"bin\"");
    }

    @Test
    void anRPackageIsLookedForInCransArchiveToo() throws IOException {
        assertThat(withoutUrl("RPackage", """
                cran = "Demo"
                depends_on("gsl")
                def configure_args(self):
                    return ["--with-gsl=" + self.spec["gsl"].prefix, "--quick"]
                """))
                .contains(
                        "mirror://cran/src/contrib/Demo_{{version}}.tar.gz",
                        "mirror://cran/src/contrib/Archive/Demo/Demo_{{version}}.tar.gz",
                        "system = \"r\"",
                        "args = [\"--configure-args=--with-gsl={{dep.gsl.prefix}} --quick\"]");
    }

    @Test
    void aPerlModuleKeepsItsArguments() throws IOException {
        assertThat(clean("PerlPackage", """
                def configure_args(self):
                    return ["INC=-Ihere"]
                """))
                .contains("system = \"perl\"", "args = [\"INC=-Ihere\"]")
                .doesNotContain("instead");
    }
}
