package dev.hpcmaven.lockfile.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MisspellingsTest {
    @Test
    void aNameThatNothingHasIsReportedIfItIsOneSlipFromAPackageInUse(@TempDir Path folder) {
        Project project = new Project(folder).add("zlib", "1").add("glib", "1").add("app", "1", """
                        depends = ['zlib']
                        build.system = 'script'
                        build.steps = [{ mkdir = 'a', when_any = ['^zilb@2', '^glib', '^zlib', '^absent'] }]
                        """);
        project.solve("specs = ['app']", "externals = ['zlb', 'other']");
        assertThat(Misspellings.in(project.open(), project.lock()))
                .satisfiesExactly(
                        it -> assertThat(it).contains("stack.toml:2", "\"zlb\"", "Did you mean \"zlib\"?"),
                        it -> assertThat(it).contains("package.toml:3", "\"zilb\"", "Did you mean \"zlib\"?"));
    }
}
