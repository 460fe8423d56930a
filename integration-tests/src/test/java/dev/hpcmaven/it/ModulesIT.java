package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModulesIT {
    private static final String ODD =
            "$HOME ${x} [exec touch ran] $(touch ran) `touch ran` ]] ]==] \") } { \\ \\n 'a' * ; # ! %s é€";

    @TempDir
    Path folder;

    @Test
    void anyTextStaysTextInModulesAndInTheActivationScript() throws IOException {
        ModuleTool.needsAll();
        Host.needs("dash");
        Project project = Project.create(Host.create(folder), "odd", "specs = [\"odd\"]\n");
        project.script(
                "git",
                "languages = []",
                "mkdir -p $PREFIX/bin $PREFIX/share/man; touch $PREFIX/share/man/page $PREFIX/bin/x");
        project.script("odd", """
                languages = []
                depends = [{ spec = "git", type = "run" }]
                description = '''About %1$s'''
                module.help = '''First\n%1$s\\\nlast'''
                module.env.ODD = '''%1$s'''
                module.paths.ODD_PATH = '''/a %1$s::/b'''
                """.formatted(ODD), "mkdir -p $PREFIX/bin; touch $PREFIX/bin/odd");

        assertThat(project.locked().mvn("install").succeeds()).contains("module use " + ModuleTool.current(project));

        String git = project.reported("prefix").get("git");
        String show =
                "printf '<%s>\\n' \"$ODD\" \"$ODD_PATH\" \"${GIT_DIR-unset}\" \"$GIT_INSTALL_DIR\"; echo \"$MANPATH\"\n";
        String shown = "<%1$s>\n</a %1$s:/b>\n<unset>\n<%2$s>\n%2$s/share/man:".formatted(ODD, git);
        for (ModuleTool tool : ModuleTool.values()) {
            assertThat(tool.run(project, "unset MANPATH\nmodule load odd\n" + show)
                            .succeeds())
                    .as("%s", tool)
                    .contains(shown);
            assertThat(tool.run(project, "module help odd").succeeds()).contains("First\n" + ODD + "\\\nlast");
            assertThat(tool.run(project, "module whatis odd").succeeds()).contains("Description: About " + ODD);
            assertThat(tool.run(project, "module -t avail").succeeds())
                    .containsOnlyOnce("odd/1")
                    .doesNotContain(".lua");
            assertThat(tool.run(
                                    project,
                                    "export MANPATH=/x:\nmodule load odd\nmodule unload odd\n"
                                            + "echo \"<$PATH$ODD$ODD_PATH$GIT_INSTALL_DIR> $MANPATH\"")
                            .succeeds())
                    .contains("</usr/bin:/bin> /x:");
        }
        project.write("twice.sh", """
                . target/hpc/activate.sh
                once=$(env)
                . target/hpc/activate.sh
                [ "$once" = "$(env)" ]
                """ + show + "echo \"$PATH\"; set | grep -c '^_hpc' || true");
        for (String shell : List.of("dash", "bash")) {
            assertThat(project.sh("env -i PATH='/my [bin]:/usr/bin:/bin' " + shell + " -eu twice.sh")
                            .succeeds())
                    .isEqualTo(shown + "\n" + project.reported("prefix").get("odd") + "/bin:" + git
                            + "/bin:/my [bin]:/usr/bin:/bin\n0\n");
        }
        assertThat(project.folder().resolve("ran")).doesNotExist();
    }

    @Test
    void onlyAWholeStackGetsATreeAndAPublishedOneKeepsItsLayout() throws Exception {
        ModuleTool.needsAll();
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            Host publisher = nginx.client(folder.resolve("publisher"));
            Project project = Project.create(publisher, "tools", "specs = [\"app\"]\nmodules.layout = \"hierarchy\"")
                    .library("base")
                    .library("app", "base")
                    .locked();
            project.mvn("install", "-pl", ":base").succeeds();
            assertThat(publisher.prefix().resolve("modules")).doesNotExist();
            project.mvn("deploy", "hpc:key").succeeds();
            Project user = project.on(nginx.client(folder.resolve("user")));

            user.mvn(Host.PLUGIN + ":install", "-Dhpc.stack=site:tools:1.0.0").succeeds();

            for (ModuleTool tool : ModuleTool.values()) {
                assertThat(tool.run(user, "module load gcc app\napp\nbase").succeeds())
                        .contains(
                                "2 " + user.host().prefix(), "1 " + user.host().prefix());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(ModuleTool.class)
    void aStandInExternalIsReachedThroughTheSitesOwnModuleForItsCompiler(ModuleTool tool) throws IOException {
        ModuleTool.needsAll();
        Host.needs("clang-15");
        Host host = Host.create(folder);
        Project project = Project.create(host, "centre", """
                specs = ["app"]
                externals = ["vendor"]
                separate = ["app %clang"]
                """);
        for (String compiler : List.of("gcc", "clang")) {
            project.write(
                    "site/" + compiler + "/bin/vendor",
                    "#!/bin/sh\necho \"vendor for " + compiler + ", $VENDOR_KEY\"\n");
            project.write("site/modules/vendor/2.0-" + compiler, """
                    #%%Module
                    conflict vendor
                    prepend-path PATH %s/site/%s/bin
                    setenv VENDOR_KEY first
                    """.formatted(project.folder(), compiler));
        }
        project.sh("chmod +x site/*/bin/vendor").succeeds();
        project.write("site.toml", """
                format = 1
                [[external]]
                spec = "vendor@2.0"
                when = "%clang"
                modules = ["vendor/2.0-clang"]
                [[external]]
                spec = "vendor@2.0"
                when = "%gcc"
                modules = ["vendor/2.0-gcc"]
                """);
        project.script("app", "languages = [\"c\"]\ndepends = [\"vendor\"]", "mkdir -p $PREFIX; vendor > $PREFIX/seen");
        tool.serve(host, project.folder().resolve("site/modules"));

        project.locked()
                .mvn("install", "-Dhpc.site=" + project.folder().resolve("site.toml"))
                .succeeds();

        assertThat(project.activated("cat $APP_DIR/seen; vendor")).isEqualTo("vendor for gcc, first\n".repeat(2));
        project.edit("site/modules/vendor/2.0-gcc", "first", "second");
        assertThat(tool.run(
                                project,
                                "module load app\nvendor\necho $LOADEDMODULES\nmodule unload app\necho \"<$VENDOR_KEY>\"")
                        .succeeds())
                .contains("vendor for gcc, second", "vendor/2.0-gcc:vendor-centre/2.0-gcc:app/1-gcc", "<>");
        assertThat(tool.run(project, "module load app/1-clang\ncat $APP_DIR/seen\nvendor")
                        .succeeds())
                .contains("vendor for clang, first\n".repeat(2));
    }
}
