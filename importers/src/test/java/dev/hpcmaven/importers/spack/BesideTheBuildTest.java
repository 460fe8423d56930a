package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Imported;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Detection;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests, the detection of versions, sticky variants and the modules of dependents. */
class BesideTheBuildTest extends Recipes {
    private Descriptor descriptor() throws IOException {
        return Built.of(folder.resolve("out"), "demo").instance().descriptor();
    }

    @Test
    void theCheckPhaseAndTestHooksBecomeTests() throws IOException {
        String text = clean("MakefilePackage", """
                variant("more", default=False)
                def check(self):
                    make("verify")
                @run_after("install", when="+more")
                @on_package_attributes(run_tests=True)
                def smoke(self):
                    Executable(self.prefix.bin.demo)("--self-test")
                """);

        assertThat(text).containsSubsequence("tests = [", "\"verify\"", "\"installcheck\"", "\"--self-test\"", "+more");
        assertThat(Built.of(folder.resolve("out"), "demo+more").commands()).containsExactly("make", "make install");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "def check(self):\n    make('verify')\n    unknown()",
                "def check(self):\n    make(self.spec['other'].prefix)",
                "def check(self):\n    if self.spec.satisfies('@2'):\n        raise InstallError('no')",
                "depends_on('framework', type='test')",
                "def configure_args(self):\n    return ['--enable-tests'] if self.run_tests else []"
            })
    void testsThatWouldNotBeSpacksAreLeftOutAndChangeNothing(String body) throws IOException {
        assertThat(clean("AutotoolsPackage", body))
                .isEqualTo(clean("AutotoolsPackage", "depends_on('x', type='test')"));
        assertThat(descriptor().check().tests()).isEmpty();
    }

    private Optional<Detection> detection(String end) throws IOException {
        clean("AutotoolsPackage", """
                executables = ["^demo-config$"]
                @classmethod
                def determine_version(cls, exe):
                    import re
                    output = Executable(exe)("--version", output=str, error=str)
                    match = re.search(r"[(]Demo\\) (\\d+(\\.\\d+)*)(-\\w+)?", output)
                """ + end.indent(4));
        return descriptor().detection();
    }

    @Test
    void theVersionIsTheFirstGroupInAProgramsOutput() throws IOException {
        Detection detection =
                detection("return match.group(1) if match else None").orElseThrow();

        assertThat(detection.commands()).containsEntry("command", "demo-config");
        assertThat(detection.version().run()).containsExactly("command", "--version");
        assertThat(detection.version().versionIn("demo (Demo) 2.1.4-beta")).contains("2.1.4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"return match.group(2)", "return match.group(1).replace('.', '-')", "raise ValueError()"})
    void anyOtherWayToFindItIsLeftOut(String end) throws IOException {
        assertThat(detection(end)).isEmpty();
    }

    @Test
    void aStickyVariantStaysAtItsDefault() throws IOException {
        clean("AutotoolsPackage", "variant('risky', default=False, sticky=True)\nconflicts('@2~risky')");

        assertThat(Built.of(folder.resolve("out"), "demo").instance()).hasToString("demo@1.5~risky");
    }

    @Test
    void dependentsModulesGetTheirRunEnvironment() throws IOException {
        assertThat(clean("AutotoolsPackage", """
                def setup_dependent_run_environment(self, env, dependent_spec):
                    env.set("DEMO_HOME", self.prefix)
                    env.prepend_path("DEMO_PLUGINS", dependent_spec.prefix.lib)
                """))
                .contains(
                        "[module.dependents.env]\nDEMO_HOME = \"{{prefix}}\"",
                        "[module.dependents.paths]\nDEMO_PLUGINS = \"{{dependent.prefix}}/lib\"");
        convert(
                "AutotoolsPackage",
                "def setup_dependent_run_environment(self, env, other):\n    env.set('N', other.dag_hash())",
                Imported.Status.PARTIAL);
    }
}
