package dev.hpcmaven.lockfile.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeHashTest {
    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder)
                .add("user", "1", "depends = ['a']")
                .add("b", "1")
                .write("packages/a/fix.patch", "one");
    }

    /** The hashes of {@code a} and of its dependent. */
    private List<String> hashes(String line) {
        project.add(
                        "a",
                        "1",
                        "source.urls = 'https://example.org/a'",
                        "variants.x.default = false",
                        "build.system = 'make'",
                        line)
                .solve("specs = ['user']");
        return List.of(
                project.lock().node("a").hash(), project.lock().node("user").hash());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# a comment",
                "description = 'new'",
                "license = 'MIT'",
                "redistribute = false",
                "versions.0 = {}",
                "module.env.A = '{{prefix}}'",
                "check.files = ['lib']",
                "build.parallel = false",
                "conflicts = ['+x']",
                "languages = ['c++', 'c']",
                "build.args = [{ value = 'A', when = '+x' }]",
                "patches = [{ file = 'fix.patch', when = '%clang' }]",
                "depends = [{ spec = 'b', when = '@2' }]"
            })
    void rebuildsNothing(String line) {
        assertThat(hashes(line)).isEqualTo(hashes(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `` | variants.y.default = false
            `` | depends = ['b']
            `` | languages = ['c']
            `` | exports.x = 'y'
            `` | build.env.A = ''
            `` | build.options = ['pic']
            `` | build.directory = 'src'
            `` | build.in_source = false
            `` | source.extra = [{ path = 'x', urls = 'file:x' }]
            source.extra = [{ path = 'x', urls = 'file:x' }] | source.extra = [{ path = 'x', urls = 'file:x', keep_top = true }]
            source.extra = [{ path = 'x', urls = 'file:x', save_as = 'a' }] | source.extra = [{ path = 'x', urls = 'file:x', save_as = 'b' }]
            `` | patches = [{ file = 'fix.patch', when = '%gcc@13:' }]
            patches = ['fix.patch'] | patches = [{ file = 'fix.patch', strip = 0 }]
            depends = ['b'] | depends = [{ spec = 'b', type = 'run' }]
            build.args = ['A', 'B'] | build.args = ['B', 'A']
            build.args = ['A', 'B'] | build.args = ['A B']
            build.args = ['{{name}}'] | build.args = ['{{braces}}name}}']
            build.targets = ['A'] | build.install_targets = ['A']
            build.args = [{ value = 'A', when = '%gcc@12:' }] | build.args = [{ value = 'A', when = '%gcc@13:' }]
            build.before.build = [{ shell = 'x' }] | build.after.build = [{ shell = 'x' }]
            build.after.build = [{ copy = 'x', to = 'y' }] | build.after.build = [{ symlink = 'x', to = 'y' }]
            """)
    void rebuildsThePackageAndItsDependents(String before, String after) {
        assertThat(hashes(after)).doesNotContainAnyElementsOf(hashes(before));
    }

    @Test
    void coversAPatchsContentAndNotItsName() {
        List<String> before = hashes("patches = ['fix.patch']");
        project.write("packages/a/renamed.patch", "one").write("packages/a/fix.patch", "two");
        assertThat(hashes("patches = ['renamed.patch']")).isEqualTo(before);
        assertThat(hashes("patches = ['fix.patch']")).doesNotContainAnyElementsOf(before);
    }

    @Test
    void aGateIsHashedAndMustNameAnEarlierSearch() {
        String steps = "build.after.install = [{ find = 'x', capture = 'x' }, { mkdir = 'y', %s }]";
        assertThat(Stream.of("if_found = 'x'", "unless_found = 'x'", "for_each = 'x'", "if_found = []")
                        .map(gate -> hashes(steps.formatted(gate))))
                .doesNotHaveDuplicates();
        assertThat(Project.refusal(() -> hashes(steps.formatted("if_found = 'z'"))))
                .contains("no earlier find step of a@1", "captures \"z\"");
    }
}
