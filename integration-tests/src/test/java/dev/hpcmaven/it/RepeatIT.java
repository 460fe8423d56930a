package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run with nothing to do takes a short cut, which must never hide a change. */
class RepeatIT {
    private static final String SHORT_CUT = "Nothing has changed";

    @TempDir
    Path folder;

    @Test
    void everyKindOfChangeEndsTheShortCut() throws Exception {
        Host host = Host.create(folder);
        Path tool = Files.writeString(
                Files.createDirectories(folder.resolve("tool/bin")).resolve("tool"),
                "#!/bin/sh\ncat " + folder + "/answer\n");
        assertThat(tool.toFile().setExecutable(true)).isTrue();
        Files.writeString(folder.resolve("answer"), "tool 1");
        Project project = Project.create(host, "stack", "specs = [\"app\"]\n")
                .descriptor(
                        "tool",
                        "[detect]\ncommands = { tool = \"tool\" }\nprefixes = [\"" + folder.resolve("tool")
                                + "\"]\nversion = { run = [\"tool\"], pattern = 'tool (\\d)' }\n")
                .script(
                        "app",
                        "languages = []\ndepends = [\"tool\"]\npatches = [\"new.patch\"]",
                        "cp note \"$PREFIX\"");
        project.write("packages/app/new.patch", "--- /dev/null\n+++ b/note\n@@ -0,0 +1 @@\n+one\n");
        project.locked().mvn("install").succeeds();

        assertThat(project.mvn("install").succeeds()).contains(SHORT_CUT, "0 built, 0 restored, 1 present");
        String quick = project.read("target/hpc/report.json");
        project.sh("rm -r target").succeeds();
        assertThat(project.mvn("install").succeeds()).doesNotContain(SHORT_CUT);
        assertThat(project.read("target/hpc/report.json")).isEqualTo(quick);

        project.sh("rm -r " + project.reported("prefix").get("app")).succeeds();
        project.mvn("install").succeeds();
        assertThat(project.done("restored")).containsExactly("app");

        Files.writeString(folder.resolve("answer"), "tool 2");
        project.mvn("install").succeeds();
        assertThat(project.done("built")).containsExactly("app");

        // The same size, and the same time of modification.
        project.sh(
                        "cd packages/app; cp -p new.patch old; echo \"$(sed s/one/two/ old)\" >new.patch; touch -r old new.patch")
                .succeeds();
        assertThat(project.mvn("install").fails()).contains("hpc.lock is out of date");
    }
}
