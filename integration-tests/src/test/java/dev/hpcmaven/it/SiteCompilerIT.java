package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A compiler outside {@code /usr} that has headers, a run path and a C library of its own, as conda's does. */
class SiteCompilerIT {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void start() throws IOException {
        project = Project.create(Host.create(folder), "stack", "specs = [\"tool\"]")
                .script("tool", "languages = [\"c\"]", """
                        printf '#include <own.h>\\nint main(void) { return own(); }\\n' >tool.c
                        $CC -g tool.c -o $PREFIX/tool""")
                .locked();
    }

    /** It is the machine's GCC, but for a header that claims another version of glibc. */
    private void useCompiler(String place, int glibcMinor) throws IOException {
        Path prefix = project.folder().resolve(place);
        project.write(place + "/include/own.h", "static int own(void) { return 0; }\n");
        project.write(
                place + "/include/features.h",
                "#include_next <features.h>\n#undef __GLIBC_MINOR__\n#define __GLIBC_MINOR__ " + glibcMinor + "\n");
        project.write(place + "/specs", "*link:\n+ -rpath " + prefix + "/lib\n\n");
        if (!Files.exists(prefix.resolve("bin/gcc"))) {
            project.write(
                    place + "/bin/gcc",
                    "#!/bin/sh\nexec /usr/bin/gcc -specs=%1$s/specs -isystem %1$s/include \"$@\"\n".formatted(prefix));
            project.sh("chmod +x " + place + "/bin/gcc").succeeds();
        }
        Files.writeString(
                Files.createDirectories(project.host().home).resolve("site.toml"),
                "[[external]]\nspec = \"gcc\"\nprefix = \"" + prefix + "\"\n");
    }

    @Test
    void itsPlaceChangesNoByteAndItsLibraryIsWhatThePublishedStackNeeds() throws IOException {
        String repository = "site::" + folder.resolve("published").toUri();
        useCompiler("here", 17);
        project.mvn("deploy", "-DaltDeploymentRepository=" + repository).succeeds();

        useCompiler("in/quite/another/place", 17);

        assertThat(project.mvn("hpc:audit").succeeds()).contains("tool@1: identical");
        assertThat(project.sh(
                                "find ../published -name '*manifest*.json' -o -name '*provenance.json' | xargs grep -h '\"libc\"'")
                        .succeeds()
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains("glibc 2.17"));
    }

    @Test
    void anotherLibraryInItsSysrootRebuilds() throws IOException {
        useCompiler("here", 17);
        project.mvn("install").succeeds();

        useCompiler("here", 28);

        assertThat(project.mvn("hpc:status").succeeds()).contains("glibc 2.17 is now glibc 2.28");
        project.mvn("install").succeeds();
        assertThat(project.done("built")).containsExactly("tool");
    }

    @Test
    void anAuditWithAnotherVersionBlamesTheCompiler() throws IOException {
        Host.needs("gcc-11");
        String repository = "site::" + folder.resolve("published").toUri();
        project.write("stack.toml", "specs = [\"one\"]");
        project.library("one").locked();
        project.mvn("deploy", "-DaltDeploymentRepository=" + repository, "-Dhpc.deploySources")
                .succeeds();
        Host auditor = Host.create(folder.resolve("auditor"));
        Files.writeString(
                Files.createDirectories(auditor.home).resolve("site.toml"),
                "[[external]]\nspec = \"gcc\"\nprefix = \"/usr\"\ncommands = { cc = \"gcc-11\" }\n");

        String output = auditor.mvn(
                        auditor.folder,
                        "-o",
                        Host.PLUGIN + ":audit",
                        "-Dhpc.stack=site:stack:1.0.0",
                        "-Dhpc.repository=" + repository,
                        project.host().trustOption())
                .fails();

        assertThat(output).contains("one@1.0: toolchain-differs");
        assertThat(Files.readString(auditor.folder.resolve("target/hpc/audit.json")))
                .contains("\"cause\": \"toolchain\"")
                .doesNotContain("\"cause\": \"code\"");
    }
}
