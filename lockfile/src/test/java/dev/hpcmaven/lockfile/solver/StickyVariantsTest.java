package dev.hpcmaven.lockfile.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StickyVariantsTest {
    private Project project;

    @BeforeEach
    void describe(@TempDir Path folder) {
        project = new Project(folder)
                .add(
                        "a",
                        "1 2",
                        "variants.risky = { default = false, sticky = true }",
                        "conflicts = ['@2~risky']",
                        "provides = ['v']")
                .add("asks", "1", "depends = ['a+risky']")
                .add("uses", "1", "depends = ['v']");
    }

    @Test
    void theVersionGivesWayInstead() {
        assertThat(project.solve("specs = ['a']")).containsExactly("a@1~risky");
    }

    @Test
    void aConflictNamesIt() {
        assertThat(project.refusal("specs = ['a@2']")).contains("the variant risky of a is sticky");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "specs = ['a+risky']",
                "specs = ['asks']",
                "specs = ['uses ^v+risky']",
                "specs = ['uses++risky']",
                "specs = ['a']\nrequire = ['+risky']",
                "specs = ['a']\nprefer = ['a+risky']"
            })
    void anySpecCanChangeIt(String stack) {
        assertThat(project.solve(stack)).contains("a@2+risky");
    }

    @Test
    void aSetKeepsItsValuesToo() {
        project.add(
                "b",
                "1 2",
                "variants.m = { default = ['x', 'y'], values = ['x', 'y', 'z'], multi = true, sticky = true }",
                "conflicts = ['@2 m=y']");

        assertThat(project.solve("specs = ['b']")).containsExactly("b@1 m=x,y");
        assertThat(project.solve("specs = ['b m=z']")).containsExactly("b@2 m=z");
    }
}
