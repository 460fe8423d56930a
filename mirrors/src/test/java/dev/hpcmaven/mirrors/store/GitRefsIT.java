package dev.hpcmaven.mirrors.store;

import static dev.hpcmaven.mirrors.fixtures.WebServer.onlyFor;
import static dev.hpcmaven.mirrors.fixtures.WebServer.redirect;
import static dev.hpcmaven.mirrors.fixtures.WebServer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.download.Network;
import dev.hpcmaven.mirrors.files.Digests;
import dev.hpcmaven.mirrors.fixtures.GitRepo;
import dev.hpcmaven.mirrors.fixtures.Programs;
import dev.hpcmaven.mirrors.fixtures.WebServer;
import dev.hpcmaven.mirrors.git.GitRequest;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitRefsIT extends GitFixture {
    private static final String WHOLE_HISTORY = "whole history";

    private String url(String transport) {
        return switch (transport) {
            case "v2" -> base + "/top";
            case "v0" -> server.on("/old", GitRepo.backend(repos, true)) + "/top";
            case "dumb" -> server.on("/static", WebServer.folder(repos)) + "/top/.git";
            case "file" -> repos.resolve("top").toUri().toString();
            default -> repos + "/top/.git";
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"v2", "v0", "dumb", "file", "path"})
    void pinsTheCommitOfAnAnnotatedTagAndKeepsItWhenTheTagMoves(String transport) throws Exception {
        GitRepo top = repo("top", "echo 0 > a");
        String first = top.commit("echo 1 > a");
        String tagId = top.sh("git tag -a -m release v1; git update-server-info; git rev-parse v1");
        String url = url(transport);
        Source pinned = pin(url, tag("v1"));
        assertThat(tree(pinned).commit()).isEqualTo(first).isNotEqualTo(tagId);
        assertThat(pin(url, commit(tagId))).isEqualTo(pinned);

        String second = top.commit("echo 2 > a");
        top.sh("git tag -f -a -m again v1; git update-server-info");
        emptyCache();
        assertThat(unpack(pinned).resolve("a")).hasContent("1");
        assertThat(store().checkUpstream(pinned)).isEmpty();
        assertThat(store().resolve(new GitRequest(url, tag("v1"), GitRequest.Submodules.NONE)))
                .isEqualTo(second);
        assertThat(pin(url, commit(first.substring(0, 9).toUpperCase(Locale.ROOT))))
                .isEqualTo(pinned);
        assertThat(tree(pin(url, new GitRequest.Ref(GitRequest.Kind.BRANCH, "HEAD")))
                        .commit())
                .isEqualTo(second);
        assertThat(folder.resolve("cache/partial")).isEmptyDirectory();
    }

    @Test
    void fetchesNoHistoryWhereTheServerAllowsIt() throws Exception {
        GitRepo top = repo("top", "echo old > a");
        String wanted = top.commit("echo 1 > a");
        top.commit("git tag -a -m release v1; echo 2 > a");
        // With this blob gone, only a shallow fetch can succeed.
        top.sh("rm -f .git/objects/$(echo old | git hash-object --stdin | sed 's,..,&/,')");
        assertThat(tree(pin(url("v0"), tag("v1"))).commit()).isEqualTo(wanted);
        top.sh("git tag -d v1");
        assertThat(tree(pin(url("v2"), commit(wanted))).commit()).isEqualTo(wanted);
        assertThat(site.progress).noneMatch(line -> line.contains(WHOLE_HISTORY));
    }

    @Test
    void fallsBackToTheHistoryWhereTheServerIsNotShallow() throws Exception {
        GitRepo top = repo("top", "echo 1 > a");
        String wanted = top.head();
        top.commit("echo 2 > a");
        WebServer.Answer backend = GitRepo.backend(repos, true);
        String url = server.on("/strict", backend, backend, status(400), backend) + "/top";
        assertThat(unpack(pin(url, commit(wanted))).resolve("a")).hasContent("1");
        assertThat(site.progress).anyMatch(line -> line.contains(WHOLE_HISTORY));
    }

    @Test
    void retriesABusyServerAndStaysShallow() throws Exception {
        GitRepo top = repo("top", "echo 1 > a");
        WebServer.Answer backend = GitRepo.backend(repos, true);
        WebServer.Answer breaking =
                WebServer.with("Content-Type", "application/x-git-upload-pack-result", WebServer.ranges(CONTENT, 2));
        String url = server.on("/busy", status(503), backend, backend, breaking, backend) + "/top";
        assertThat(tree(pin(url, MAIN)).commit()).isEqualTo(top.head());
        assertThat(site.progress).noneMatch(line -> line.contains(WHOLE_HISTORY));
    }

    @Test
    void saysWhatIsMissing() throws Exception {
        repo("top", "echo 1 > a").sh("git tag v1.0");
        String url = base + "/top";
        assertThatThrownBy(() -> pin(url, tag("1.0")))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("top 1.0", url, "no tag 1.0", "v1.0");
        assertThatThrownBy(() -> pin(url, tag("main"))).hasMessageContaining("it has a branch of that name");
        assertThatThrownBy(() -> pin(url, commit("1".repeat(40)))).hasMessageContaining("no commit 1111");
        assertThatThrownBy(() -> pin(url, commit("main"))).hasMessageContaining("hex digits");
        assertThatThrownBy(() -> pin(base + "/other", MAIN)).hasMessageContaining("HTTP 404");
        assertThatThrownBy(() -> pin(repos.toString(), MAIN)).hasMessageContaining("no git repository");
        String page = server.on("/login", WebServer.bytes("<html>Log in".getBytes(UTF_8)));
        assertThatThrownBy(() -> pin(page, MAIN)).hasMessageContaining("HTML page");
        Programs.sh(repos, "git init -q empty");
        assertThatThrownBy(() -> pin(base + "/empty", commit("1234567"))).hasMessageContaining("no commit 1234567");
    }

    @Test
    void readsALinkedWorkTreeAndABareRepositoryWithoutItsSuffix() throws Exception {
        GitRepo top = repo("top", "echo 1 > a");
        top.sh("git worktree add -q ../linked; git clone -q --bare . ../bare.git");
        assertThat(tree(pin(repos + "/linked", MAIN)).commit()).isEqualTo(top.head());
        assertThat(tree(pin(repos + "/bare", MAIN)).commit()).isEqualTo(top.head());
    }

    @ParameterizedTest
    @ValueSource(strings = {"v2", "v0", "dumb", "path"})
    void namesASha256Repository(String transport) throws Exception {
        Programs.require("git");
        Programs.sh(
                repos.resolve("top"),
                "git init -q -b main --object-format=sha256; git commit -q --allow-empty -m one; git update-server-info");
        assertThatThrownBy(() -> pin(url(transport), MAIN)).hasMessageContaining("SHA-256 repository");
    }

    @Test
    void speaksToAGitDaemon() throws Exception {
        GitRepo top = repo("top", "echo 1 > a");
        String old = top.head();
        top.commit("echo 2 > a");
        Programs.sh(
                repos.resolve("new"), "git init -q -b main --object-format=sha256; git commit -q --allow-empty -m one");
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
            port = free.getLocalPort();
        }
        Process daemon = Programs.builder(
                        repos,
                        top.sh("git --exec-path") + "/git-daemon",
                        "--verbose",
                        "--export-all",
                        "--listen=127.0.0.1",
                        "--port=" + port,
                        "--base-path=" + repos)
                .start();
        try {
            assertThat(daemon.errorReader().readLine()).contains("Ready");
            assertThat(unpack(pin("git://127.0.0.1:" + port + "/top", commit(old)))
                            .resolve("a"))
                    .hasContent("1");
            assertThat(site.progress).noneMatch(line -> line.contains(WHOLE_HISTORY));
            assertThatThrownBy(() -> pin("git://127.0.0.1:" + port + "/new", MAIN))
                    .hasMessageContaining("SHA-256 repository");
        } finally {
            daemon.destroy();
        }
    }

    @Test
    void keepsALoginFromOtherServersAndFromThePin() throws Exception {
        GitRepo lib = repo("lib", "echo 1 > a");
        try (WebServer other = new WebServer()) {
            String moved = other.on("/git", GitRepo.backend(repos, false));
            repo(
                    "top",
                    GitRepo.submodule("near", "../lib", lib.head()) + GitRepo.submodule("far", "../moved", lib.head()));
            server.on("/private/moved", redirect(moved + "/lib/info/refs?service=git-upload-pack"));
            String url = server.on("/private", onlyFor("me:secret", GitRepo.backend(repos, false))) + "/top";
            Source source = pin(url.replace("//", "//me:secret@"), MAIN);
            assertThat(List.of(source, site.progress).toString()).doesNotContain("secret", "me@");
            assertThat(other.received("Authorization")).containsOnly("-");

            emptyCache();
            assertThatThrownBy(() -> store().fetch(source)).hasMessageContainingAll("HTTP 401", "settings.xml");
            site.loginsByPort.put(server.port(), new Network.Login("me", "secret"));
            assertThat(unpack(source).resolve("far/a")).hasContent("1");
        }
    }

    @Test
    void needsNoGitServerOnceMirrored() throws Exception {
        repo("top", "echo 1 > a");
        Source source = pin(base + "/top", MAIN);
        store().copyTo(folder.resolve("mirror"), source);
        emptyCache();
        server.requests.clear();
        site.offline = true;
        assertThatThrownBy(() -> store().fetch(source))
                .hasMessageContainingAll("offline", "mvn hpc:mirror -Dhpc.mirror=DIR");
        assertThat(Digests.sha256(store(folder + "/mirror").fetch(source))).isEqualTo(source.sha256());
        assertThat(server.requests).isEmpty();
    }
}
