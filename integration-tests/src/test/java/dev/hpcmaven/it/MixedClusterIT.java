package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A published stack on a machine with another processor, another MPI or its own libraries. */
class MixedClusterIT {
    @TempDir
    Path folder;

    private Host builder;
    private Project user;

    @BeforeEach
    void logIn() throws IOException {
        String repository = "site::" + folder.resolve("published").toUri();
        builder = Host.create(folder.resolve("builder"));
        builder.options.add("-DaltDeploymentRepository=" + repository);
        Host other = Host.create(folder.resolve("user"));
        other.options.add("-Dhpc.repository=" + repository);
        other.options.add("-Dhpc.stack=site:stack:1.0.0");
        user = new Project(other, other.folder);
    }

    @Test
    void anInstallTakesTheBestTargetThatRunsHere() throws IOException {
        Project project = Project.create(builder, "stack", """
                        specs = ["tool cflags='-O1 -DWORD=7'"]
                        combinations = [[], ["avx2"], ["knights"]]
                        profiles.avx2.target = "x86_64_v3"
                        profiles.knights.target = "mic_knl"
                        """)
                .script("tool", "languages = ['c']", """
                        mkdir $PREFIX/bin
                        echo 'WORD __AVX2__ __AVX512ER__' | $CC -E -P -DWORD=1 -w -x c - >$PREFIX/bin/said""")
                .locked();
        for (String profile : new String[] {"-Pavx2", "-B", "-Pknights"}) {
            project.mvn("deploy", profile).succeeds();
        }
        user.host().options.add(builder.trustOption());

        user.mvn(Host.PLUGIN + ":install").succeeds();

        assertThat(user.activated("cat $TOOL_DIR/bin/said").strip()).isEqualTo("7 1 __AVX512ER__");
        assertThat(user.mvn(Host.PLUGIN + ":status").succeeds())
                .contains("The target is x86_64_v3, and this machine's processor is ");
        assertThat(user.mvn(Host.PLUGIN + ":install", "-Dhpc.profiles=knights").fails())
                .contains("avx512er");
    }

    @Test
    void anotherMpichReplacesTheOneThatTheStackWasBuiltAgainst() throws IOException {
        Host.needs("mpicc.mpich");
        Path other = Tools.prefix("mpich");
        Project.create(builder, "stack", "specs = ['ranks']\nproviders.mpi = 'mpich'\nexternals = ['mpich']")
                .descriptor(
                        "ranks",
                        Files.readString(Host.CHECKOUT.resolve(".ci/pinned/ranks/package.toml"))
                                .replaceFirst("(?s).*name = \"ranks\"", ""))
                .locked()
                .mvn("deploy")
                .succeeds();
        user.host().options.add(builder.trustOption());

        user.host().site("[[external]]\nspec = 'openmpi'\nprefix = '" + folder + "'\nreplaces = 'mpich'\n");
        assertThat(user.mvn(Host.PLUGIN + ":install").fails()).contains("openmpi");

        user.host().site("[[external]]\nspec = 'mpich@5'\nprefix = '" + other + "'\nreplaces = 'mpich'\n");
        assertThat(user.mvn(Host.PLUGIN + ":install").succeeds()).contains(" in " + other + " replaces mpich@4.0.2");

        assertThat(user.activated("""
                        mpiexec -n 2 ranks
                        ldd "$(command -v ranks)" | awk '/libmpi/ { print $3 }' | xargs realpath""").lines()).isNotEmpty().allMatch(library -> library.startsWith(other + "/lib/"));
        user.mvn(Host.PLUGIN + ":verify").succeeds();
    }

    @Test
    void theSystemsOpensslIsFoundWithItsVersionAndMayBeLinked() throws IOException {
        Host.needs("/usr/include/openssl/ssl.h");
        Project project = Project.create(builder, "stack", "specs = ['client']\nexternals = ['openssl']")
                .script("client", "languages = ['c']\ndepends = ['openssl']", """
                        echo 'void *TLS_method(); int main(void) { return !TLS_method(); }' | $CC -x c - -lssl -o $PREFIX/client""")
                .locked();

        assertThat(project.mvn("install", "hpc:status").succeeds()).containsPattern("openssl@3\\.\\d+\\.\\d+ +/usr");

        builder.site("[[external]]\nspec = 'openssl@3.99'\nprefix = '/usr'\n");
        assertThat(project.mvn("install").fails()).contains("the spec says version 3.99, but /usr has 3.");
    }
}
