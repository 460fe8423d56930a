package dev.hpcmaven.lockfile.descriptor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.lockfile.Project;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.graph.Places;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockWriter;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptorTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            depnds = [] | depnds: unknown key "depnds". Did you mean "depends"?
            format = 2 | format: format 2 is newer than this plugin reads (1). Upgrade hpc-maven-plugin in pom.xml.
            redistribute = 'no' | redistribute: expected true or false, found "no".
            languages = ['fortan'] | languages: unknown language "fortan". Did you mean "fortran"?
            build.system = 'CMake' | build.system: unknown build system "CMake". Did you mean "cmake"?
            versions.2.0 = {} | versions.2: TOML splits a key at its dots. Put the version in quotes: "1.2" = { ... }.
            versions.'2.0' = { urls = 'file:x', sha256 = 'abc' } | versions."2.0".sha256: expected a SHA-256 of 64 hexadecimal digits, found "abc" (3 characters).
            versions.2 = { git = 'x', urls = 'file:x' } | versions.2: a git source needs a branch, a tag or a commit.
            versions.2 = { tag = 'v2' } | versions.2: a tag needs a repository: add git = "URL".
            variants.x = { default = 1.10 } | variants.x.default: expected a string in quotes, found 1.1.
            variants.x = { default = 'fsat', values = ['fast'] } | variants.x.default: for x, unknown value "fsat". Did you mean "fast"?
            conflicts = ['+cdua'] | conflicts: unknown variant "cdua". Did you mean "cuda"?
            conflicts = ['cuda_arch=sm_80'] | conflicts: cuda_arch takes values such as 80, found "sm_80".
            conflicts = ['zlib'] | conflicts: a condition speaks of a itself. For a dependency write "^zlib", for a variant "+zlib".
            depends = [{ spec = 'b', type = 'biuld' }] | depends.type: unknown dependency type "biuld". Did you mean "build"?
            depends = ['b{{version}}'] | depends: a dependency must begin with a package's name, which cannot be a look-up.
            depends = ['b x={{variant.cuda.on_off}}'] | depends: a dependency can look up only the version and variant.NAME, not {{variant.cuda.on_off}}.
            patches = ['../x.patch'] | patches: expected a relative path without "..", found "../x.patch".
            patches = [{ file = 'x', strip = -1 }] | patches.strip: expected a number of folders from 0 to 99, found -1.
            exports.x = '{{prefx}}' | exports.x: unknown look-up "prefx". Did you mean "prefix"?
            exports.x = '{{prefix' | exports.x: a look-up is opened and not closed in "{{prefix". For the characters themselves, write {{braces}}.
            check.steps = [{ chmod = 'x', mode = 'u+x' }] | check.steps.mode: expected three octal digits, such as "755".
            check.steps = [{ run = ['x', '{{capture.y}}'] }] | check.steps.run: no earlier step captures {{capture.y}}.
            check.files = ['{{dep.b.prefix}}'] | check.files: unknown dependency "b". Known: cuda.
            module.env.X = '{{version.mayor}}' | module.env.X: unknown form of the version "mayor". Did you mean "major"?
            """)
    void namesFileLineAndKey(String line, String message) {
        Project project = new Project(folder).add("a", "1", "gpu = ['cuda']", line);
        assertThat(project.refusal("specs = ['a']")).isEqualTo("packages/a/package.toml:2: " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            versions.01 = {} | are the same version
            versions.2.urls = 'https://me:secret@example.org/a' | this URL holds credentials
            versions.2.urls = 'https://example.org/{{prefix}}' | a URL is locked
            versions.2 = { urls = 'file:x', save_as = '../x' } | a file name without a folder
            build.system = 'cmake' | version 1 has no source
            build = { system = 'make', steps = [] } | only system = "script" runs steps
            build = { system = 'script', steps = [], args = [] } | this key would have no effect
            build = { system = 'script', steps = [], options = ['mpi'] } | needs "mpi" in depends
            check.steps = [{ shell = 'ls {{prefix}}' }] | shell text gets no look-ups
            check.steps = [{ run = 'make all' }] | expected a list of a program and its arguments
            check.steps = [{ replace = 'f', regex = '(', to = '' }] | invalid regular expression
            patches = ['gone.patch'] | there is no file
            description = "open | invalid TOML at column
            description = "\\u0000" | a NUL character
            """)
    void refusesWhatCouldNotWork(String line, String problem) {
        assertThat(new Project(folder).add("a", "1", line).refusal("specs = ['a']"))
                .startsWith("packages/a/package.toml:")
                .contains(problem)
                .doesNotContain("secret");
    }

    @Test
    void namesTheLineOfAListsEntry() {
        Project project =
                new Project(folder).add("a", "1", "depends = [", "  'make',", "  # a remark", "  'b c',", "]");
        assertThat(project.refusal("specs = ['a']"))
                .startsWith("packages/a/package.toml:4: depends: in the spec \"b c\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cmake", "autotools", "meson", "make", "unpack"})
    void everyBuildSystemTakesOptions(String system) {
        Project project = new Project(folder)
                .add(
                        "a",
                        "1",
                        "source.urls = 'file:a.tgz'",
                        "build = { system = '" + system + "', options = ['pic'] }");
        assertThat(project.stack()
                        .open()
                        .catalogue()
                        .find("a")
                        .orElseThrow()
                        .build()
                        .options())
                .extracting(Conditional::value)
                .containsExactly(Build.Option.PIC);
    }

    @Test
    void locksTheSameHoweverTheFilesWereSaved() {
        String digest = "ab".repeat(32);
        String text = "name = 'a'\nversions.1 = { urls = 'https://example.org/é', sha256 = { value = '" + digest
                + "' } }\n" + "[build]\nsystem = 'script'\nsteps = [{ shell = '''\necho größe\necho 2\n''' }]\n";
        Project project = new Project(folder).write("packages/a/package.toml", text);
        project.solve("specs = ['a']");
        Lock clean = project.lock();

        project.write(
                "packages/a/package.toml", "\uFEFF" + text.replace("\n", "\r\n").replace(digest, "AB".repeat(32)));
        project.solve("\uFEFFspecs = ['a']\r");
        project.write(Lock.NAME, "\uFEFF" + LockWriter.write(project.lock()).replace("\n", "\r\n"));

        assertThat(LockedStack.open(folder, project.parents).lock()).isEqualTo(clean);
    }

    @Test
    void namesAnotherEncoding() throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "description = 'größe'", ISO_8859_1);
        assertThatThrownBy(() -> TomlFiles.read(file, "f"))
                .hasMessage("f: not UTF-8 text, which TOML requires. Save it as UTF-8.");
    }

    @Test
    void refusesAFileThatIsTooLargeOrTooDeep() throws IOException {
        Path file = Files.write(folder.resolve("f"), new byte[(32 << 20) + 1]);
        assertThatThrownBy(() -> TomlFiles.read(file, "f")).hasMessage("f: larger than the limit of 32 MiB.");
        assertThat(Project.refusal(() -> TomlFiles.parse("a = " + "[".repeat(100_000) + "]".repeat(100_000), "f")))
                .startsWith("f:1: invalid TOML");
    }

    @Test
    void theNameMustBeTheFolders() {
        assertThat(new Project(folder)
                        .write("packages/a/package.toml", "name = 'b'")
                        .refusal("specs = ['a']"))
                .isEqualTo("packages/a/package.toml:1: name: expected \"a\", the folder's name, found \"b\".");
    }

    @Test
    void answersLookups() {
        Project project = new Project(folder)
                .add("b", "2.5", "provides = ['virt']", "exports.tool = '{{prefix}}/bin/b{{version.major}}'")
                .add(
                        "a",
                        "1.20-3",
                        "depends = ['virt', 'cmake']",
                        "variants = { x.default = true, m = { default = ['p', 'q'], multi = true } }");
        project.solve("specs = ['a']");
        Instance a = LockedStack.open(folder, project.parents)
                .select(Platform.X86_64, new TreeSet<>())
                .named("a")
                .get(0);
        Map<String, String> expected = Map.of(
                "{{version.major_minor}} {{version.patch}} {{version.underscored}} {{version.dashed}} {{version.joined}}",
                        "1.20 3 1_20_3 1-20-3 1203",
                "{{variant.x}} {{variant.x.on_off}} {{variant.x.enable}} {{variant.x.with}} {{variant.m}} {{variant.m.list}}",
                        "true ON enable with p,q p;q",
                "{{dep.virt.tool}} {{dep.b.version.minor}} {{dep.cmake.cmake}}", "${b.prefix}/bin/b2 5 ${cmake.cmake}",
                "{{ name }} {{architecture}} {{compiler.openmp}} {{braces}}x}} ${{{name}}}",
                        "a x86_64 -fopenmp {{x}} ${a}");
        expected.forEach((text, value) -> assertThat(new Lookups(a, Places.SYMBOLIC)
                        .expand(Template.parse(text, a.descriptor().at())))
                .isEqualTo(value));
    }
}
