package dev.hpcmaven.lockfile.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Truth;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PinnedToolsTest {
    private static final String PINNED = "compiler = 'own-gcc'";
    private static final String APP = "specs = ['app']";
    private static final String NOT_COMPILED = "languages = []";

    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder)
                .add("own-runtime", "1", NOT_COMPILED)
                .add("own-make", "4", NOT_COMPILED, "provides = ['make@4']")
                .add("app", "1", "depends = [{ spec = 'make', type = 'build' }]");
        compiler("runtime_package = 'own-runtime', tools = ['own-make']");
    }

    private void compiler(String keys) {
        project.add(
                "own-gcc",
                "13",
                NOT_COMPILED,
                "depends = ['own-runtime']",
                "compiler = { commands.cc = 'gcc', family = 'gcc', glibc = '2.28', " + keys + " }");
    }

    private Instance app() {
        return Selection.of(
                        project.lock(),
                        project.lock().graphs().get(0),
                        project.open().catalogue())
                .named("app")
                .get(0);
    }

    @Test
    void theMachinesToolsStayTheDefault() {
        assertThat(project.solve(APP)).containsExactly("app@1");
        assertThat(app().dependency("make").orElseThrow().isExternal()).isTrue();
    }

    @Test
    void theStacksCompilerBringsItsTools() {
        project.solve(APP, PINNED);

        assertThat(app().dependency("make").orElseThrow()).hasToString("own-make@4");
        assertThat(project.lock().nodes().values()).noneMatch(node -> node.external());
    }

    @Test
    void aLockMovesToThePinnedToolsAndBack() {
        project.solve(APP);
        project.stack(APP, PINNED).relock();
        assertThat(project.built()).contains("own-make@4");

        project.stack(APP).relock();
        assertThat(project.built()).containsExactly("app@1");
    }

    @Test
    void aDeclaredExternalAndTheStacksOwnDescriptorWinOverThem() {
        assertThat(project.solve(APP, PINNED, "externals = ['make']")).doesNotContain("own-make@4");

        project.add("make", "3");
        assertThat(project.solve(APP, PINNED)).contains("make@3 %own-gcc@13").doesNotContain("own-make@4");
    }

    @Test
    void oneToolCanBePinnedUnderTheMachinesCompiler() {
        assertThat(project.solve(APP, "providers = { make = 'own-make' }")).containsExactly("app@1", "own-make@4");
    }

    @Test
    void aVersionThatThePinnedToolLacksIsRefused() {
        project.add("app", "1", "depends = [{ spec = 'make@5:', type = 'build' }]");

        assertThat(project.refusal(APP, PINNED)).contains("make@5:");
    }

    @Test
    void programsNeedTheRuntimeAndNotTheCompiler() {
        project.solve(APP, PINNED);

        assertThat(Instance.closure(List.of(app()), Instance::runtimeNeeds))
                .extracting(Instance::name)
                .containsExactly("own-runtime", "app");
    }

    @Test
    void conditionsOnTheFamilyHoldButARequestGetsTheCompilerThatItNames() {
        project.add("extra", "1").add("app", "1", "depends = [{ spec = 'extra', when = '%gcc@13:' }]");

        assertThat(project.solve(APP, PINNED)).contains("extra@1 %own-gcc@13");
        assertThat(app().satisfies(Spec.parse("%gcc@13:"))).isEqualTo(Truth.TRUE);
        assertThat(app().satisfies(Spec.parse("%gcc@14:"))).isEqualTo(Truth.FALSE);
        assertThat(project.solve("specs = ['app %gcc']", PINNED)).containsExactly("app@1");
    }

    @Test
    void slipsInTheCompilersDescriptorAreNamed() {
        compiler("tools = ['own-mak']");
        assertThat(project.refusal(APP, PINNED)).contains("own-gcc/package.toml", "Did you mean \"own-make\"?");

        compiler("runtime_package = 'libraries'");
        assertThat(project.refusal(APP, PINNED)).contains("add libraries to depends");
    }
}
