package dev.hpcmaven.mirrors.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.fixtures.GitRepo;
import dev.hpcmaven.mirrors.fixtures.Programs;
import dev.hpcmaven.mirrors.fixtures.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a real sshd, which ssh starts in inetd mode as its ProxyCommand, so that no port or root is needed. */
class SshIT {
    private static final GitRequest.Ref MAIN = new GitRequest.Ref(GitRequest.Kind.BRANCH, "main");

    private final Site site = new Site();

    @TempDir
    private Path folder;

    private GitRepo top;

    @BeforeEach
    void setUpBothEnds() throws Exception {
        Programs.require("ssh");
        String sshd = Programs.require("sshd");
        Programs.sh(folder, """
                ssh-keygen -q -t ed25519 -N '' -f host; ssh-keygen -q -t ed25519 -N '' -f user
                echo "forge $(cat host.pub)" > known_hosts
                # Run by root, sshd insists on the folder that its service would make.
                [ $(id -u) != 0 ] || mkdir -p /run/sshd
                """);
        Files.writeString(folder.resolve("sshd_config"), """
                HostKey %1$s/host
                AuthorizedKeysFile %1$s/user.pub
                StrictModes no
                UsePAM no
                AcceptEnv GIT_PROTOCOL
                """.formatted(folder));
        Files.writeString(folder.resolve("ssh_config"), """
                Host forge
                ProxyCommand %2$s -i -f %1$s/sshd_config -E %1$s/sshd.log
                UserKnownHostsFile %1$s/known_hosts
                GlobalKnownHostsFile /dev/null
                IdentityFile %1$s/user
                IdentityAgent %1$s/agent
                """.formatted(folder, sshd));
        top = GitRepo.create(folder.resolve("top"), "echo 1 > a");
    }

    private GitTree pin(String url, GitRequest.Ref ref, String sshOptions) throws IOException {
        return new GitSources(site, site, Site.HASTY, "exec ssh -F " + folder + "/ssh_config " + sshOptions)
                .pin("top", new GitRequest(url, ref, GitRequest.Submodules.ALL), folder.resolve("archive.tar"));
    }

    @Test
    void usesTheUsersConfigurationAndKeyForScpStyleAndRelativeSubmodules() throws Exception {
        String leaf = GitRepo.create(folder.resolve("leaf"), "echo leaf > a").head();
        String scp = System.getProperty("user.name") + "@forge:" + folder + "/leaf";
        top.commit(GitRepo.submodule("near", "../leaf", leaf) + GitRepo.submodule("scp", scp, leaf));
        assertThat(pin("ssh://forge" + top.folder(), MAIN, "").submodules())
                .containsExactly(
                        new GitTree.Submodule("near", "ssh://forge" + folder + "/leaf", leaf),
                        new GitTree.Submodule("scp", scp, leaf));
    }

    @Test
    void usesAKeyThatOnlyTheAgentHas() throws Exception {
        Process agent = Programs.builder(folder, "ssh-agent", "-D", "-a", folder + "/agent")
                .start();
        try {
            assertThat(agent.inputReader().readLine()).contains("SSH_AUTH_SOCK");
            Programs.sh(folder, "SSH_AUTH_SOCK=$PWD/agent ssh-add user; rm user");
            assertThat(pin("forge:" + top.folder(), MAIN, "").commit()).isEqualTo(top.head());
        } finally {
            agent.destroy();
        }
    }

    @Test
    void fallsBackWhereTheServerGivesOutOnlyTips() throws Exception {
        Programs.sh(folder, "sed -i /AcceptEnv/d sshd_config");
        String old = top.head();
        top.commit("echo 2 > a");
        assertThat(pin("forge:" + top.folder(), new GitRequest.Ref(GitRequest.Kind.COMMIT, old), "")
                        .commit())
                .isEqualTo(old);
        assertThat(site.progress).anyMatch(line -> line.contains("whole history"));
    }

    @Test
    void passesOnWhatSshAndTheServerSay() throws Exception {
        String url = "forge:" + top.folder();
        assertThatThrownBy(() -> pin(url + "-gone", MAIN, "")).hasMessageContaining("top-gone");
        Programs.sh(
                folder, "git init -q -b main --object-format=sha256 new; git -C new commit -q --allow-empty -m one");
        assertThatThrownBy(() -> pin("forge:" + folder + "/new", MAIN, "")).hasMessageContaining("SHA-256 repository");
        assertThatThrownBy(() -> pin(url, MAIN, "-oUserKnownHostsFile=/dev/null"))
                .hasMessageContainingAll("Host key verification failed", "by hand");
        Files.delete(folder.resolve("user"));
        assertThatThrownBy(() -> pin(url, MAIN, "")).hasMessageContainingAll("Permission denied", "ssh-agent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ssh://-V/x", "ssh://a$b/x", "a;b@forge:x"})
    void startsNoSshForAHostNameThatIsNotPlain(String url) {
        Path started = folder.resolve("started");
        GitSources git = new GitSources(site, site, Site.HASTY, ": > " + started);
        assertThatThrownBy(() -> git.resolve(new GitRequest(url, MAIN, GitRequest.Submodules.NONE), folder))
                .hasMessageContaining("not a plain user and host name");
        assertThat(started).doesNotExist();
    }
}
