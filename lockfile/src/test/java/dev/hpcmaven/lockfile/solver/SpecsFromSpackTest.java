package dev.hpcmaven.lockfile.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecsFromSpackTest {
    private Project project;

    @BeforeEach
    void describe(@TempDir Path folder) {
        String shared = "variants.shared = { default = false }";
        project = new Project(folder)
                .add("app", "1", "depends = ['mid']")
                .add("mid", "1", "depends = ['low']", shared, "variants.std = { default = 11, values = [11, 17] }")
                .add("low", "1", shared, "variants.std = { default = 11, values = [11, 14] }")
                .add("other", "1", shared)
                .add("solver", "1", "depends = ['blas', 'lapack']")
                .add("one", "1", "provides = ['blas', 'lapack']")
                .add("two", "1", "provides = ['blas', 'lapack']");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            app++shared       | app@1, low@1+shared std=11, mid@1+shared std=11, other@1~shared
            app ^mid++shared  | app@1, low@1+shared std=11, mid@1+shared std=11, other@1~shared
            app ^low++shared  | app@1, low@1+shared std=11, mid@1~shared std=11, other@1~shared
            app std==17       | app@1, low@1~shared std=11, mid@1~shared std=17, other@1~shared
            """)
    void aVariantReachesEachPackageBelowThatCanHaveIt(String spec, String graph) {
        assertThat(project.solve("specs = ['" + spec + "', 'other']")).containsExactly(graph.split(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            app++shared ^low~shared        | asks for app++shared ^low~shared
            app++sharde                    | no package of this graph has the variant sharde
            solver ^[virtuals=mpi] one     | nothing below solver can take mpi from one
            """)
    void whatCannotHoldIsExplained(String spec, String message) {
        assertThat(project.refusal("specs = ['" + spec + "']")).contains(message);
    }

    @Test
    void aConditionCannotPassAVariantOn() {
        project.add("bad", "1", "variants.x = { default = true }", "conflicts = ['++x']");

        assertThat(project.refusal("specs = ['bad']")).contains("a condition cannot pass a variant on");
    }

    @Test
    void aProviderIsNamedForOneVirtualAndLeavesTheOthersAlone() {
        project.solve("specs = ['solver ^[virtuals=blas] two']", "providers = { blas = 'one', lapack = 'one' }");

        assertThat(project.lock().node("solver").toString()).containsPattern("one.*\\[lapack].*two.*\\[blas]");
    }
}
