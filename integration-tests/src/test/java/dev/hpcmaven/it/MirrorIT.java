package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.mirrors.files.Digests;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MirrorIT {
    @TempDir
    Path folder;

    /** A tarball, and a git repository whose submodule has one of its own. */
    private Project project(Host host) throws IOException {
        Host.needs("git");
        Project project = Project.create(host, "stack", "specs = [\"plain\"]\n[profiles.git]\nspecs = [\"nested\"]")
                .library("plain");
        project.sh("""
                export GIT_CONFIG_GLOBAL=/dev/null
                git() { command git -c user.name=t -c user.email=t@example.org -c protocol.file.allow=always "$@"; }
                mkdir upstream; cd upstream; below=
                for name in inner middle top; do
                  git init -q -b main $name; echo $name >$name/word
                  [ -z "$below" ] || git -C $name submodule -q add ../$below $below
                  git -C $name add .; git -C $name commit -qm first; below=$name
                done""").succeeds();
        return project.descriptor("nested", """
                versions.main = { git = "../../upstream/top", branch = "main", submodules = true }
                source.extra = [
                  { path = "third/party", urls = ["file:../plain/source.tar.gz"] },
                  { path = "third", urls = ["file:../plain/source.tar.gz"], save_as = "{{name}}.bin" },
                  { path = "kept", urls = ["file:../plain/source.tar.gz"], keep_top = true },
                ]
                check.steps = [{ shell = "gzip -t <third/nested.bin && cmp kept/*/plain.h third/party/plain.h" }]
                build.system = "script"
                build.steps = [{ shell = "cat word middle/word middle/inner/word third/party/plain.h >$PREFIX/words" }]
                """).locked();
    }

    @Test
    void oneFolderIsAllThatAMachineWithoutANetworkNeeds() throws IOException {
        Project project = project(Host.create(folder.resolve("connected")));
        Host.needs(project.sh("unshare -rn true").status() == 0, "network namespaces");
        Path mirror = folder.resolve("mirror");
        assertThat(project.mvn("hpc:mirror", "-Dhpc.mirror=" + mirror, "-Dhpc.withMaven")
                        .succeeds())
                .contains("2 copied, 0 already");
        Project isolated = project.on(Host.bare(folder.resolve("isolated")));
        isolated.sh("rm -rf upstream packages/plain/source.tar.gz").succeeds();
        isolated.host().launcher = List.of("unshare", "-rn");

        isolated.mvn("-s", mirror + "/settings.xml", "-Dhpc.mirror=" + mirror, "install", "-Pgit")
                .succeeds();

        assertThat(isolated.activated("cat $NESTED_DIR/words")).isEqualTo("top\nmiddle\ninner\nint plain(void);\n");
        assertThat(project.read("hpc.lock"))
                .contains("path = \"middle/inner\", git = \"upstream/inner\"")
                .doesNotContain(folder.toString());
    }

    @Test
    void aBranchMovesOnlyOnRequest() throws IOException {
        Project project = project(Host.create(folder));
        String git = "git -C upstream/top -c user.name=t -c user.email=t@example.org ";
        String before = project.sh(git + "rev-parse HEAD").succeeds().strip();
        String after = project.sh(
                        "echo new >upstream/top/word; " + git + "commit -qam second; " + git + "rev-parse HEAD")
                .succeeds()
                .strip();
        FileTrees.delete(project.host().home.resolve("sources"));

        project.locked().mvn("install", "-Pgit").succeeds();
        assertThat(project.activated("cat $NESTED_DIR/words")).startsWith("top\n");

        assertThat(project.mvn("hpc:lock", "-Dhpc.update=nested").succeeds())
                .containsPattern("commit " + before + ".* -> commit " + after);
    }

    @Test
    void aDamagedCopyIsNamedAndReplacedFromTheNextPlace() throws IOException {
        Project project = project(Host.create(folder));
        project.mvn("hpc:mirror", "-Dhpc.mirror=mirror").succeeds();
        String sha256 = Digests.sha256(project.folder().resolve("packages/plain/source.tar.gz"));
        Path cached = project.host().home.resolve("sources/sha256/" + sha256);
        project.sh("for f in " + cached + " mirror/sha256/" + sha256
                        + "; do printf '\\1' | dd of=$f bs=1 seek=3 conv=notrunc; done")
                .succeeds();

        assertThat(project.mvn("install", "-Dhpc.mirror=mirror").succeeds())
                .contains(cached + " is damaged", "mirror/sha256/" + sha256 + " is damaged");
        assertThat(Digests.sha256(cached)).isEqualTo(sha256);
        assertThat(project.mvn("hpc:mirror", "-Dhpc.mirror=mirror").succeeds()).contains("1 copied, 1 already");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMirrorOnAServerIsFilledOnceAndUsedWithItsPassword(boolean asArtifacts) throws Exception {
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            Project project = project(nginx.client(folder.resolve("first")));
            String mirror = "-Dhpc.mirror=" + (asArtifacts ? "mvn:site" : nginx.url + "sources");
            assertThat(project.mvn("hpc:mirror", mirror).succeeds()).contains("2 copied, 0 already");
            assertThat(project.mvn("hpc:mirror", mirror).succeeds()).contains("0 copied, 2 already");
            assertThat(nginx.files(asArtifacts ? "hpc-sources-\\w{64}\\.bin" : "sources/sha256/\\w{64}"))
                    .hasSize(2);
            Project second = project.on(nginx.client(folder.resolve("second")));
            second.sh("rm -rf upstream packages/plain/source.tar.gz").succeeds();

            Path log = folder.resolve("nginx/access.log");
            long requests = Files.size(log);
            assertThat(second.mvn("-o", "install", mirror).fails()).contains("Cannot get plain 1.0", "mvn hpc:mirror");
            assertThat(log).hasSize(requests);
            assertThat(second.mvn("install", "-Pgit", mirror).succeeds())
                    .contains("2 built")
                    .doesNotContain("loopback-only");
        }
    }
}
