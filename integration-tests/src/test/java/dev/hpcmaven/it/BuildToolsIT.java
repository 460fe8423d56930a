package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildToolsIT {
    private static final String BOTH_USED_THEIR_OWN = "gen 1, mould 1\ngen 2, mould 2\n";

    @TempDir
    Path folder;

    /** The stack builds the tool {@code gen}, and the machine has two installations of the tool {@code mould}. */
    @Test
    void twoPackagesAreBuiltWithTheirOwnVersionsOfAToolAndPublished() throws Exception {
        ModuleTool.needsAll();
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            Project project = project(nginx.client(folder.resolve("publisher"))).locked();
            String lock = project.read("hpc.lock");

            assertThat(project.mvn("hpc:lock", "hpc:check", "hpc:tree").succeeds())
                    .containsSubsequence("new@1", "gen@2 (build)", "old@1", "gen@1 (build)");
            assertThat(project.read("hpc.lock")).isEqualTo(lock);
            assertThat(project.read("reactor/pom.xml")).containsOnlyOnce("<module>gen</module>");

            assertThat(project.mvn("deploy", "-T2").succeeds()).contains("4 built");
            assertThat(project.activated("old; new")).isEqualTo(BOTH_USED_THEIR_OWN);
            for (ModuleTool tool : ModuleTool.values()) {
                assertThat(tool.run(project, "module load old new\nold; new; command -v gen || echo no gen")
                                .succeeds())
                        .contains(BOTH_USED_THEIR_OWN + "no gen");
            }

            Host user = nginx.client(folder.resolve("user"));
            Project installed = new Project(user, user.folder);
            user.options.addAll(
                    List.of("-Dhpc.stack=site:tools:1.0.0", project.host().trustOption()));
            installed.mvn(Host.PLUGIN + ":install").succeeds();
            assertThat(installed.reported("action")).isEqualTo(Map.of("new", "restored", "old", "restored"));
            assertThat(installed.activated("old; new")).isEqualTo(BOTH_USED_THEIR_OWN);
        }
    }

    private static Project project(Host host) throws IOException {
        Project project = Project.create(host, "tools", "specs = [\"old\", \"new\"]\n");
        project.descriptor("gen", """
                languages = []
                versions = { "1" = {}, "2" = {} }
                build.system = "script"
                [[build.steps]]
                env.VERSION = "{{version}}"
                shell = '''
                mkdir -p $PREFIX/bin
                printf '#!/bin/sh\\necho gen %s\\n' $VERSION >$PREFIX/bin/gen
                chmod +x $PREFIX/bin/gen
                '''
                """);
        project.descriptor("mould", """
                [detect]
                commands = { mould = "mould" }
                version = { run = ["mould"], pattern = 'mould (\\d+)' }
                """);
        StringBuilder site = new StringBuilder();
        for (String version : List.of("1", "2")) {
            String prefix = "../mould-" + version;
            project.write(prefix + "/bin/mould", "#!/bin/sh\necho mould " + version + "\n");
            project.sh("chmod +x " + prefix + "/bin/mould").succeeds();
            site.append("[[external]]\nspec = \"mould@%s\"\nprefix = \"%s\"\n"
                    .formatted(version, project.folder().resolve(prefix).normalize()));
            String name = version.equals("1") ? "old" : "new";
            project.script(name, """
                    languages = []
                    depends = [{ spec = "gen@%1$s", type = "build" }, { spec = "mould@%1$s", type = "build" }]
                    """.formatted(version), """
                    mkdir -p $PREFIX/bin
                    printf '#!/bin/sh\\necho %%s\\n' "$(gen), $(mould)" >$PREFIX/bin/%1$s
                    chmod +x $PREFIX/bin/%1$s
                    """.formatted(name));
        }
        project.write("../home/site.toml", site.toString());
        return project;
    }
}
