package dev.hpcmaven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallIT {
    @TempDir
    Path folder;

    private Project diamond() throws IOException {
        return Project.create(Host.create(folder), "diamond", "specs = [\"top\", \"alone\"]")
                .library("bottom")
                .library("left", "bottom")
                .library("right", "bottom")
                .library("top", "left", "right")
                .library("alone")
                .locked();
    }

    @Test
    void buildsOnceAndThenOnlyWhatAChangeReaches() throws IOException {
        Project project = diamond();

        assertThat(project.mvn("install", "-T1C").succeeds())
                .contains("bottom@1.0: build", "5 built, 0 restored, 0 present", "To use it:  . " + project.folder())
                .containsOnlyOnce("Made the signing key")
                .doesNotContain("-shared");
        assertThat(project.activated("top").replaceAll("/+", "/"))
                .isEqualTo("5 " + project.reported("prefix").get("top") + "\n");
        assertThat(project.host().home.resolve("work")).isEmptyDirectory();

        project.edit("packages/left/package.toml", "The library left", "Another text");
        project.edit(
                "packages/left/package.toml", "[build]", "# A comment\nmodule.env.LEFT_NOTE = \"it's $(x)\"\n[build]");
        project.mvn("install").succeeds();
        assertThat(project.done("present")).hasSize(5);
        assertThat(project.activated("echo \"$LEFT_NOTE\"")).isEqualTo("it's $(x)\n");

        project.edit("packages/left/package.toml", "STEP=1", "STEP=10");
        assertThat(project.mvn("install").fails())
                .contains("hpc.lock is out of date", "left: its descriptor changed", "Run: mvn hpc:lock");
        project.locked().mvn("install").succeeds();
        assertThat(project.done("built")).containsExactly("left", "top");
        assertThat(project.activated("top")).startsWith("14 ");
    }

    @Test
    void mavensOwnSelectionsWork() throws IOException {
        Project project = diamond();

        project.mvn("install", "-pl", ":left", "-am").succeeds();
        assertThat(project.reported("action")).isEqualTo(Map.of("bottom", "built", "left", "built"));
        assertThat(project.activated("left")).startsWith("2 ");

        project.mvn("install", "-rf", ":right").succeeds();
        assertThat(project.done("built")).containsExactly("alone", "right", "top");

        project.mvn("install", "-Dhpc.prefix=elsewhere").succeeds();
        assertThat(project.done("restored")).hasSize(5);
        assertThat(project.activated("top")).startsWith("5 " + project.folder().resolve("elsewhere"));
        assertThat(project.host().repository.resolve("site/diamond")).doesNotExist();
    }

    @Test
    void anotherCompilerVersionRebuildsWithTheSameLock() throws IOException {
        Host.needs("gcc-11");
        Project project = Project.create(Host.create(folder), "one", "specs = [\"one\"]")
                .library("one")
                .locked();
        project.mvn("install").succeeds();
        String before = project.reported("id").get("one");

        project.write(
                "site.toml",
                "[[external]]\nspec = \"gcc@11\"\nprefix = \"/usr\"\ncommands = { cc = \"gcc-11\", cxx = \"g++-11\" }\n");
        project.mvn("install", "-Dhpc.site=site.toml").succeeds();

        assertThat(project.done("built")).containsExactly("one");
        assertThat(project.reported("id").get("one")).isNotEqualTo(before);
        assertThat(project.activated("readelf -p .comment \"$ONE_DIR/lib/libone.so\""))
                .contains(") 11.");
    }

    @Test
    void gpgAcceptsTheSignaturesAndOnlyTheOwnerReadsTheKey() throws IOException {
        Host.needs("gpg");
        Project project = Project.create(Host.create(folder), "one", "specs = [\"one\"]")
                .library("one")
                .locked();
        project.mvn("install", "hpc:key").succeeds();
        String bundle = project.reported("bundle").get("one");

        assertThat(project.sh("gpg --dearmor <keys/*.asc >ring.gpg; gpgv --keyring ./ring.gpg " + bundle + ".asc "
                                + bundle)
                        .succeeds())
                .contains("EDDSA", "Good signature");
        assertThat(Files.getPosixFilePermissions(project.host().home.resolve("signing-key.asc")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void initGivesAProjectThatWorksWithThePluginFromARepository() throws IOException {
        Host host = Host.create(folder.resolve("host"));
        FileTrees.delete(host.repository.resolve("dev/hpcmaven"));
        Host.copyPlugin(folder.resolve("deployed"));
        String url = folder.resolve("deployed").toUri().toString();
        Files.writeString(folder.resolve("settings.xml"), """
                <settings><profiles><profile><id>site</id><pluginRepositories><pluginRepository>
                <id>site</id><url>%s</url></pluginRepository></pluginRepositories></profile></profiles>
                <activeProfiles><activeProfile>site</activeProfile></activeProfiles></settings>
                """.formatted(url));
        Project project = new Project(host, folder.resolve("my stack"));

        project.mvn(
                        "-s",
                        "../settings.xml",
                        Host.PLUGIN + ":init",
                        "-Dhpc.groupId=site",
                        "-Dhpc.repository=site::" + url)
                .succeeds();
        assertThat(project.mvn("install").fails()).contains("no hpc.lock yet", "Run: mvn hpc:lock");
        project.locked().mvn("install", "-Ploud").succeeds();
        assertThat(project.activated("hello")).isEqualTo("HELLO FROM THE STACK\n");

        project.edit("pom.xml", "<revision>1.0.0<", "<revision>1.1.0<");
        assertThat(project.mvn("hpc:check", "hpc:tree", "hpc:plan").succeeds())
                .contains("are up to date", "hello@1.0~loud %gcc", "GREETING=Hello from the stack");
        assertThat(project.mvn(Host.PLUGIN + ":init").fails()).contains("already has pom.xml", "Nothing was written");
    }

    @Test
    void theReactorIsCheckedAndRepaired() throws IOException {
        Project project = diamond();
        String lock = project.read("hpc.lock");

        FileTrees.delete(project.folder().resolve("reactor"));
        assertThat(project.mvn("install").fails()).contains("reactor/ is out of date", "Run: mvn hpc:lock");
        project.locked().write("reactor/left/pom.xml", "<broken");
        project.mvn("-N", "hpc:lock").succeeds();
        assertThat(project.read("hpc.lock")).isEqualTo(lock).doesNotContain(folder.toString());

        project.edit("stack.toml", "\"top\"", "\"left\"");
        assertThat(project.mvn("hpc:lock").succeeds()).contains("- top@1.0", "- right@1.0");
        assertThat(project.folder().resolve("reactor/top")).doesNotExist();
        assertThat(project.mvn("hpc:tree", "-Dhpc.why=bottom").succeeds())
                .contains("left@1.0", "\\- bottom@1.0")
                .doesNotContain("alone@");
    }

    @Test
    void aCycleInTheUnionOfGraphsStillBuilds() throws IOException {
        Project project = Project.create(Host.create(folder), "loop", "separate = [\"a+more\", \"b+more\"]");
        for (String[] pair : new String[][] {{"a", "b"}, {"b", "a"}}) {
            project.script(
                    pair[0],
                    "variants.more.default = false\ndepends = [{ spec = \"" + pair[1] + "\", when = \"+more\" }]",
                    "touch $PREFIX/file");
        }

        project.locked().mvn("install", "-T2").succeeds();

        assertThat(project.reported("action")).isEqualTo(Map.of("a", "built built", "b", "built built"));
    }

    @Test
    void killingMavenLeavesNoBuildRunning() throws Exception {
        Path pid = folder.resolve("pid");
        Project project = Project.create(Host.create(folder), "slow", "specs = [\"slow\"]")
                .script("slow", "", "sleep 600 & echo $! >" + pid + ".new; mv " + pid + ".new " + pid + "; wait")
                .locked();
        Host.Started maven = project.host().startMvn(project.folder(), "install");
        while (!Files.exists(pid) && maven.process().isAlive()) {
            Thread.sleep(100);
        }
        Path stat = Path.of("/proc", Files.readString(pid).strip(), "stat");

        maven.process().destroyForcibly().waitFor();

        String alive = "test -e " + stat + " && ! grep -q ') Z' " + stat;
        project.sh("for i in $(seq 100); do if " + alive + "; then sleep 0.1; else exit 0; fi; done; exit 1")
                .succeeds();
        assertThat(project.host().prefix().toFile().list((parent, name) -> name.startsWith("slow")))
                .isNullOrEmpty();
    }

    @Test
    void stepsDependOnTheFilesThatAnEarlierOneFound() throws IOException {
        Project project = Project.create(Host.create(folder), "found", "specs = [\"parts\"]\n");
        project.descriptor("parts", """
                languages = []
                versions.1 = {}
                [build]
                system = "script"
                steps = [
                  { shell = "mkdir -p a/deep 'b c' && touch a/deep/x.h a/y.h 'b c/é.h' a/y.h.skip" },
                  { find = "**/*.h", type = "file", capture = "header" },
                  { find = "*.none", capture = "none" },
                  { find = "a/y.h", type = "directory", capture = "folder" },
                  { find = "{{capture.header}}.skip", capture = "skip", for_each = "header" },
                  { append = "{{prefix}}/log", text = "{{capture.header}} ", for_each = "header", unless_found = "skip" },
                  { append = "{{prefix}}/log", text = "{{capture.header.name}};", for_each = "header" },
                  { append = "{{prefix}}/log", text = "never", for_each = "none" },
                  { append = "{{prefix}}/log", text = "never", if_found = ["header", "none"] },
                  { append = "{{prefix}}/log", text = "first {{capture.header}}", unless_found = ["none", "folder"] },
                ]
                """);
        project.locked().mvn("install").succeeds();
        assertThat(Path.of(project.reported("prefix").get("parts"), "log"))
                .usingCharset(UTF_8)
                .hasContent("a/deep/x.h x.h;y.h;b c/é.h é.h;first a/deep/x.h");
    }
}
