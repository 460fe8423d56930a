package dev.hpcmaven.lockfile.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.Project;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.lock.Stack;
import dev.hpcmaven.lockfile.solver.Earlier;
import dev.hpcmaven.lockfile.solver.Solver;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupsTest {
    private static final String LISTS =
            "build = { system = 'make', lists.parts = ['x', { value = 'y', when = '@2' }, '{{name}}'] }";

    /** As if each library folder held these files. */
    private static final Places BUILT = new Places() {
        @Override
        public String prefix(Instance instance) {
            return "/" + instance.name();
        }

        @Override
        public String libdir(Instance instance) {
            return prefix(instance) + "/lib";
        }

        @Override
        public List<String> matching(String folder, String pattern) {
            return Stream.of("libb.so", "libb_io.so", "libb_net.so")
                    .filter(name -> FilenameUtils.wildcardMatch(name, pattern))
                    .toList();
        }

        @Override
        public String command(Instance external, String key) {
            return key;
        }

        @Override
        public String ofBuild(Instance instance, String lookup) {
            return prefix(instance) + "-" + lookup;
        }
    };

    @TempDir
    Path folder;

    private Project project(String exports, String build) {
        return new Project(folder)
                .add("a", "1 2", "depends = ['b']", "source.urls = 'https://example.org/a'", build)
                .add("b", "1", "exports = { " + exports + " }");
    }

    private String expand(String spec, String exports, String text) {
        Stack stack = project(exports, LISTS).stack("specs = ['" + spec + "']").open();
        Instance instance = Solver.solve(
                        stack.catalogue(),
                        StackFile.read(folder).request(Platform.X86_64, new TreeSet<>()),
                        Earlier.NOTHING)
                .get(0);
        return new Lookups(instance, BUILT).expand(Template.parse(text, new Location("", 0, "")));
    }

    @Test
    void aListJoinsTheItemsThatApply() {
        assertThat(expand("a@2", "", "{{list.parts}} {{list.parts.list}} {{list.parts.path}}"))
                .isEqualTo("x,y,a x;y;a x:y:a");
        assertThat(expand("a@1", "", "{{list.parts.words}}")).isEqualTo("x a");
        assertThatThrownBy(() -> expand("a", "", "{{list.part}}")).hasMessageContaining("parts");
    }

    @Test
    void anotherItemMakesAnotherBuild() {
        Project project = project("", LISTS);
        project.solve("specs = ['a']");
        String before = project.lock().node("a").hash();
        project = project("", LISTS.replace("'y'", "'z'"));
        project.solve("specs = ['a']");

        assertThat(project.lock().node("a").hash()).isNotEqualTo(before);
    }

    @Test
    void aListCannotHoldAList() {
        assertThat(project("", LISTS.replace("{{name}}", "{{list.parts}}")).refusal("specs = ['a']"))
                .contains("neither a list");
    }

    @Test
    void librariesAreThoseThatTheBuildFinds() {
        assertThat(expand("a", "find_libraries = 'libb_*.so absent.so libb.so'", "{{dep.b.libs.names.list}}"))
                .isEqualTo("b_io;b_net;b");
        assertThat(expand("a", "find_libraries = 'libelsewhere.so'", "{{dep.b.libs.names.first}}"))
                .isEqualTo("elsewhere");
        assertThatThrownBy(() -> expand("a", "find_libraries = 'libc*'", "{{dep.b.libs}}"))
                .hasMessageContaining("nothing in /b/lib matches libc*");
    }

    @Test
    void listedLibrariesStandAsTheyAre() {
        assertThat(expand("a", "libraries = 'libb.so libm.so libb.so'", "{{dep.b.libs.flags}}"))
                .isEqualTo("-lb -lm -lb");
    }

    @Test
    void anExportCanNameItsDependent() {
        assertThat(expand("a", "where = '{{prefix}} {{dependent.prefix}} {{dependent.source}}'", "{{dep.b.where}}"))
                .isEqualTo("/b /a /a-source");
    }
}
