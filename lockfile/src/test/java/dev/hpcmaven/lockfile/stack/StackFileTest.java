package dev.hpcmaven.lockfile.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.lockfile.Project;
import dev.hpcmaven.lockfile.spec.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            spces = [] | spces: unknown key "spces". Did you mean "specs"?
            format = 2 | format: format 2 is newer than this plugin reads (1). Upgrade hpc-maven-plugin in pom.xml.
            specs = ['hwlco'] | specs: unknown package "hwlco". Did you mean "hwloc"? If it is new, describe it in packages/hwlco/package.toml.
            specs = ['hwloc+cdua'] | specs: in "hwloc+cdua": unknown variant "cdua". Did you mean "cuda"?
            require = ['cuda_arhc=90'] | require: unknown variant "cuda_arhc". Did you mean "cuda_arch"?
            require = ['@2'] | require: without a package's name, only variants and flags can be required, such as "cuda_arch=90".
            providers.fttw = 'hwloc' | providers.fttw: unknown package "fttw". Did you mean "fftw"? If it is new, describe it in packages/fttw/package.toml.
            compiler = 'clagn' | compiler: unknown compiler "clagn". Did you mean "clang"?
            target = 'x86_64v3' | target: unknown CPU target "x86_64v3". Did you mean "x86_64_v3"?
            platforms = ['linux-arch64'] | platforms: unknown platform "linux-arch64". Did you mean "linux-aarch64"?
            externals = ['a%gcc'] | externals: an external is a name, with at most a version and variants.
            externals = ['a@1', 'a@2'] | externals: "a@1" and "a@2" cannot both hold. Keep one, or put each in a profile.
            profiles.gpu.requir = [] | profiles.gpu.requir: unknown key "requir". Did you mean "require"?
            combinations = [['gpus']] | combinations: unknown profile "gpus". Did you mean "gpu"?
            combinations = ['gpu'] | combinations: expected a list of lists of profiles, such as [[], ["cuda"], ["cuda", "mpi"]].
            matrix = [{ specs = 'hwloc', compilers = 'gcc', exclude = '%gc' }] | matrix.exclude: "%gc" matches no cell of this matrix. Spell its parts as specs, compilers and mpi do.
            matrix = [{ specs = 'hwloc', exclude = 'target=aarch64' }] | matrix.exclude: a matrix is the same for every target and platform. Put it in a profile instead.
            """)
    void namesFileLineAndKey(String line, String message) {
        Project project = new Project(folder).add("hwloc", "1", "gpu = ['cuda']", "provides = ['fftw']");
        assertThat(project.refusal("profiles.gpu.specs = []", line)).isEqualTo("stack.toml:2: " + message);
    }

    @Test
    void hasAGraphForEachPlatformAndSubsetOfProfiles() {
        assertThat(StackFile.parse(folder, "[profiles.b]\n[profiles.a]").requests())
                .map(Request::toString)
                .hasSize(8)
                .startsWith(
                        "linux-x86_64",
                        "linux-x86_64 with -Pa",
                        "linux-x86_64 with -Pb",
                        "linux-x86_64 with -Pa,b",
                        "linux-aarch64");
        assertThatThrownBy(StackFile.parse(folder, "profiles = { a = {}, b = {}, c = {}, d = {}, e = {} }")::requests)
                .hasMessageContaining("past 4 profiles, list the combinations");
    }

    @Test
    void aProfileOverridesTheTopButNotAnotherProfile() {
        String text = "target = 'x86_64_v2'\nprofiles.new.target = 'x86_64_v4'\nprofiles.old.target = 'x86_64_v3'\n";
        assertThat(Project.refusal(StackFile.parse(folder, text)::requests))
                .startsWith(
                        "stack.toml:3: profiles.old.target: \"x86_64_v3\" clashes with \"x86_64_v4\" at stack.toml:2: profiles.new.target.");
        assertThat(StackFile.parse(folder, text + "combinations = [[], ['new']]")
                        .requests())
                .map(Request::target)
                .containsExactly(Target.X86_64_V2, Target.X86_64_V4, Target.AARCH64, Target.AARCH64);
    }

    @Test
    void earlierPackageFoldersWin() {
        Project project = new Project(folder)
                .add("a", "2")
                .write("site/a/package.toml", "name = 'a'\nversions.1 = {}\nbuild = { system = 'script', steps = [] }");
        assertThat(project.solve("specs = ['a']", "packages = ['site', 'packages']"))
                .containsExactly("a@1");
        assertThat(project.refusal("packages = ['gone']")).startsWith("stack.toml:1: packages: there is no folder");
    }

    @Test
    void aSiteFileIsOptionalAndMustSayWhereAnExternalIs() throws IOException {
        Path file = folder.resolve("site.toml");
        assertThat(SiteFile.read(file).externals()).isEmpty();
        Files.writeString(file, "[[external]]\nspec = 'mpich@4'\nprefix = '~/mpich'");
        assertThatThrownBy(() -> SiteFile.read(file))
                .hasMessage(file + ":3: external.prefix: expected an absolute path, found \"~/mpich\".");
        Files.writeString(file, "[[external]]\nspec = 'mpich@4'\nmodules = ['mpich']");
        assertThat(SiteFile.read(file).externals().get(0).modules()).containsExactly("mpich");
    }

    @Test
    void aSiteFileThatIsALinkToNowhereIsNotTakenForAnEmptyOne() throws IOException {
        Path file = Files.createSymbolicLink(folder.resolve("site.toml"), folder.resolve("unmounted/site.toml"));
        assertThatThrownBy(() -> SiteFile.read(file)).hasMessageStartingWith(file + ": cannot be read");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "\uFEFF", "# specs = ['a']\n", "format = 1\nspecs = []", "[profiles.gpu]", "require = ['a']"
            })
    void aStackThatAsksForNothingIsRefusedAndKeepsItsLock(String text) throws IOException {
        Project project = new Project(folder).add("a", "1");
        project.solve("specs = ['a']");
        String lock = Files.readString(folder.resolve("hpc.lock"));
        project.write(StackFile.NAME, text);

        assertThat(Project.refusal(project::relock)).startsWith(folder + "/stack.toml asks for no package");
        assertThat(folder.resolve("hpc.lock")).hasContent(lock);
    }

    @ParameterizedTest
    @ValueSource(strings = {"profiles.gpu.specs = ['a']", "matrix = [{ specs = 'a' }]", "separate = ['a']"})
    void aStackNeedsNoSpecsAtItsTop(String text) {
        assertThat(new Project(folder).add("a", "1").solve(text)).containsExactly("a@1");
    }
}
