package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a site gives to a build is in its id, and where the site keeps it is not. */
class SiteSettingsIT {
    @TempDir
    Path folder;

    @Test
    void aModulesVariablesRebuildAndItsPlaceDoesNot() throws IOException {
        ModuleTool.needsAll();
        Host host = Host.create(folder);
        ModuleTool.LMOD.serve(host, folder.resolve("modules"));
        Project project = Project.create(host, "stack", "specs = [\"app\"]\nexternals = [\"tool\"]\n")
                .script("app", "languages = []\ndepends = [\"tool\"]", "echo $SITE_LEVEL >$PREFIX/level");
        project.write("../home/site.toml", "[[external]]\nspec = \"tool@1\"\nmodules = [\"tool\"]\n");
        module(project, "old", "rome");
        project.locked().mvn("install").succeeds();

        module(project, "new/software", "rome");
        project.mvn("install").succeeds();
        assertThat(project.done("present")).containsExactly("app");

        module(project, "new/software", "genoa");
        assertThat(project.mvn("hpc:status").succeeds()).contains("its site settings changed");
        project.mvn(
                        "deploy",
                        "-DaltDeploymentRepository=site::"
                                + folder.resolve("published").toUri())
                .succeeds();
        assertThat(Path.of(project.reported("prefix").get("app"), "level")).hasContent("genoa");

        module(project, "new/software", "turin");
        assertThat(project.mvn(
                                "hpc:audit",
                                "-Dhpc.stack=site:stack:1.0.0",
                                "-Dhpc.repository=" + folder.resolve("published"))
                        .fails())
                .contains("toolchain-differs", "its modules set other variables");
    }

    @Test
    void aCxxCompilerOfAnotherVersionRebuilds() throws IOException {
        Host.needs("g++-11", "gcc-12");
        Project project = Project.create(Host.create(folder), "stack", "specs = [\"app\", \"plain\"]\n")
                .script("app", "languages = [\"c++\"]", "$CXX -dumpversion >$PREFIX/version")
                .library("plain")
                .locked();
        String site =
                "[[external]]\nspec = \"gcc\"\nprefix = \"/usr\"\ncommands = { cc = \"gcc-12\", cxx = \"g++-12\" }\n";
        project.write("../home/site.toml", site);
        project.mvn("install").succeeds();

        project.write("../home/site.toml", site.replace("g++-12", "g++-11"));
        project.mvn("install").succeeds();

        assertThat(project.reported("action")).isEqualTo(Map.of("app", "built", "plain", "present"));
        assertThat(Path.of(project.reported("prefix").get("app"), "version")).hasContent("11");
    }

    @Test
    void aSlipInTheSiteFileIsNamed() throws IOException {
        Project project = Project.create(Host.create(folder), "stack", "specs = [\"low\"]\n")
                .library("low")
                .locked();
        project.write("../home/site.toml", "[[external]]\nspec = \"GCC\"\nprefix = \"/usr\"\n");
        assertThat(project.mvn("hpc:status").fails()).containsPattern("Did you mean \"?gcc");

        project.write(
                "../home/site.toml",
                "[[external]]\nspec = \"low@1\"\nprefix = \"/usr\"\n[mirrors]\ndebian = [\"no-url\"]\n");
        assertThat(project.mvn("hpc:status").succeeds())
                .containsPattern("WARNING.*site.toml.*low")
                .containsPattern("WARNING.*no-url");
    }

    private void module(Project project, String place, String level) throws IOException {
        Path root = folder.resolve(place);
        project.write(root + "/tool/bin/readme", "");
        project.write("../modules/tool/1.lua", """
                prepend_path("PATH", "%1$s/tool/bin")
                prepend_path("LD_LIBRARY_PATH", "%1$s/helper/lib")
                setenv("TOOL_FLAGS", "-I%1$s/tool/include -O2")
                setenv("SITE_LEVEL", "%2$s")
                """.formatted(root, level));
    }
}
