package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stack's life after its first install. */
class UpdateIT {
    private static final String PATCH = """
            --- a/base.c
            +++ b/base.c
            @@ -1 +1 @@
            -int base(void) { return STEP; }
            +int base(void) { return STEP + 10; }
            """;
    private static final String OVERRIDE = "\n[override.base]\npatches = [\"patches/fix.patch\"]\n";

    @TempDir
    Path folder;

    @Test
    void aFixIsPreviewedShippedUnderARunningJobRolledBackAndCleanedUp() throws Exception {
        ModuleTool.needsAll();
        Project project = Project.create(Host.create(folder), "tools", "specs = [\"app\", \"other\"]")
                .library("base")
                .library("app", "base")
                .library("other");
        project.locked().mvn("install").succeeds();
        Map<String, String> old = project.reported("prefix");
        String files = "find " + String.join(" ", old.values()) + " "
                + ModuleTool.current(project).toRealPath().getParent() + " -printf '%p %i %C@\\n'";
        String untouched = project.sh(files).succeeds();
        // The job starts its program anew for each line, as a batch script would.
        Process job = new ProcessBuilder(
                        "bash",
                        "-ec",
                        ". /usr/share/lmod/lmod/init/bash; module use " + ModuleTool.current(project)
                                + "; module load app; while read -r; do app; done")
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(ask(job)).isEqualTo("2 " + old.get("app"));

            project.write("patches/fix.patch", PATCH);
            project.write("stack.toml", project.read("stack.toml") + OVERRIDE);
            String preview = project.mvn("hpc:lock", "hpc:plan", "hpc:status").succeeds();
            assertThat(preview)
                    .contains(
                            "2 of 3 packages need a new build",
                            "stack.toml:4: override.base.patches += \"patches/fix.patch\"")
                    .containsPattern("build +[\\d.]+ s  base@1.0 +its patch override:patches/fix.patch is new\n")
                    .containsPattern("build +[\\d.]+ s  app@1.0 +base's patch override:patches/fix.patch is new\n")
                    .containsPattern("present +[\\d.]+ s  other@1.0\n")
                    .contains("2 to build, 0 to restore, 1 present.");

            String staged = project.mvn("install", "-Dhpc.promote=false").succeeds();
            assertThat(project.done("built")).containsExactly("app", "base");
            assertThat(loaded(project)).contains("2 " + old.get("app"));
            project.mvn("hpc:modules", staged.replaceFirst("(?s).*mvn hpc:modules (\\S+).*", "$1"))
                    .succeeds();
            assertThat(loaded(project))
                    .contains("12 " + project.reported("prefix").get("app"));

            assertThat(project.mvn("hpc:gc", "-Dhpc.remove", "hpc:tree", "-Dhpc.why=base")
                            .succeeds())
                    .contains("(previous): " + Path.of(old.get("base")).getFileName(), "(current): base-1.0-");
            assertThat(ask(job)).isEqualTo("2 " + old.get("app"));
            assertThat(project.sh(files).succeeds()).isEqualTo(untouched);
        } finally {
            job.destroy();
        }

        project.mvn("hpc:modules", "-Dhpc.current=previous").succeeds();
        assertThat(loaded(project)).startsWith("2 " + old.get("app"));

        assertThat(project.mvn("hpc:modules", "-Dhpc.current=previous", "-Dhpc.drop=previous", "hpc:gc")
                        .succeeds())
                .containsPattern("package +[\\d.]+ KiB  " + old.get("base"))
                .doesNotContain(old.get("other"));
        assertThat(Path.of(old.get("base"))).exists();
        project.mvn("hpc:gc", "-Dhpc.remove", "hpc:verify").succeeds();
        assertThat(Path.of(old.get("base"))).doesNotExist();
        assertThat(Path.of(old.get("app"))).doesNotExist();
        assertThat(loaded(project)).startsWith("12 ");
    }

    @Test
    void overridesSurviveDeployingExtendingMirroringAndAuditing() throws IOException {
        String repository = "site::" + folder.resolve("releases").toUri();
        List<String> options = List.of(
                "-Dhpc.repository=" + repository, "-DaltDeploymentRepository=" + repository, "-Dhpc.deploySources");
        Project site = Project.create(Host.create(folder.resolve("site")), "tools", "specs = [\"base\"]" + OVERRIDE)
                .library("base");
        site.host().options.addAll(options);
        site.write("patches/fix.patch", PATCH);
        site.locked().mvn("deploy", "hpc:key").succeeds();

        Project group = Project.create(
                Host.create(folder.resolve("group")),
                "mine",
                "extends = [\"site:tools:1.0.0\"]\nspecs = [\"base\"]" + OVERRIDE
                        + "build.args = [\"STEP=2\"]\nmodule.env.GROUP = \"ours\"\n");
        group.host().options.addAll(options);
        group.write(
                "patches/fix.patch", PATCH.replace("+ 10;", "+ 110;").replace("return STEP; }", "return STEP + 10; }"));
        group.sh("cp -r " + site.folder().resolve("keys") + " .").succeeds();
        group.mvn("hpc:lock", "hpc:mirror", "-Dhpc.mirror=mvn:site").succeeds();
        group.mvn("deploy", "hpc:key", "-Dhpc.mirror=mvn:site").succeeds();
        assertThat(group.activated("base")).startsWith("112 ");

        Host auditor = Host.create(folder.resolve("auditor"));
        Project nowhere = new Project(auditor, auditor.folder);
        nowhere.sh("cp -r " + group.folder().resolve("keys") + " .").succeeds();
        assertThat(nowhere.mvn(
                                Host.PLUGIN + ":status",
                                Host.PLUGIN + ":audit",
                                Host.PLUGIN + ":install",
                                "-Dhpc.stack=site:mine:1.0.0",
                                options.get(0))
                        .succeeds())
                .containsPattern("restore +[\\d.]+ s  base@1.0 +no build of it is installed; site .* has its bundle\n");
        assertThat(nowhere.packages("audit.json"))
                .extracting(it -> it.get("verdict").getAsString())
                .containsExactly("identical");
        assertThat(nowhere.activated("echo $GROUP; base")).startsWith("ours\n112 ");
    }

    @Test
    void nothingIsRemovedUnderARunningBuildAndAFailedOnesFolderIsAfterwards() throws Exception {
        Project project = Project.create(Host.create(folder), "slow", "specs = [\"slow\"]")
                .script(
                        "slow",
                        "languages = []",
                        "touch " + folder + "/began; while [ -e " + folder + "/began ]; do sleep 0.1; done; false")
                .locked();
        Host.Started build = project.host().startMvn(project.folder(), "install");
        while (build.process().isAlive() && !Files.exists(folder.resolve("began"))) {
            Thread.sleep(50);
        }

        Run refused = project.mvn("hpc:gc", "-Dhpc.remove");
        Files.delete(folder.resolve("began"));
        Host.finish(build).fails();

        assertThat(refused.fails()).contains("Nothing was removed, because a run is under way");
        assertThat(project.mvn("hpc:gc", "-Dhpc.remove").succeeds()).containsPattern("  work .*/work/run-");
        assertThat(project.host().home.resolve("work")).isEmptyDirectory();
    }

    private static String ask(Process job) throws IOException {
        job.outputWriter().append('\n').flush();
        return job.inputReader().readLine().replaceAll("/+", "/");
    }

    private static String loaded(Project project) throws IOException {
        return ModuleTool.LMOD.run(project, "module load app; app").succeeds().replaceAll("/+", "/");
    }
}
