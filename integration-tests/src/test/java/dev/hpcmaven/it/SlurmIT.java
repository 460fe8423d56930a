package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Against two real clusters. The test that loses a node comes last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SlurmIT {
    @TempDir
    static Path cluster;

    private static Daemons daemons;

    @TempDir
    Path folder;

    private Host host;

    @BeforeAll
    static void startCluster() throws Exception {
        Host.needs("slurmctld", "slurmd", "munged", "sbatch", "slurmdbd", "mariadbd");
        Host.needs(System.getProperty("user.name").equals("root"), "root, for slurmd");
        daemons = Daemons.start("slurm", cluster, 7);
    }

    @AfterAll
    static void stopCluster() throws IOException {
        if (daemons != null) {
            daemons.close();
        }
    }

    @BeforeEach
    void logIn() throws IOException {
        host = Host.create(folder.resolve("login"));
        host.environment.put("SLURM_CONF", cluster.resolve("slurm.conf").toString());
        site("");
    }

    private void site(String more) throws IOException {
        Files.writeString(
                Files.createDirectories(host.home).resolve("site.toml"),
                "[slurm]\npartition = \"build\"\naccount = \"hpc\"\ntime = 10\nmemory = \"100M\"\npoll = 1\n" + more);
    }

    private String slurm(String command) throws IOException {
        return host.sh(folder, command).succeeds().strip();
    }

    /** The number of a package's latest job on the first cluster. */
    private String job(String name) throws IOException {
        return slurm("squeue -h -t all -S i -o '%i %j' | awk '$2 ~ /^hpc-" + name + "-/ { n = $1 } END { print n }'");
    }

    @Test
    @Order(1)
    void eachWayThatAJobEndsIsToldAsWhatItWas() throws Exception {
        // Its version depends on whether it runs under Slurm.
        Path tool = Files.writeString(
                Files.createDirectories(folder.resolve("tool/bin")).resolve("tool"), """
                #!/bin/sh
                p=$$ v=1
                while [ $p -gt 1 ]; do grep -q slurmstepd /proc/$p/comm && v=2; p=$(ps -o ppid= -p $p | tr -d ' '); done
                echo tool $v
                """);
        assertThat(tool.toFile().setExecutable(true)).isTrue();
        Project project = Project.create(
                        host, "ends", "specs = [\"broken\", \"slow\", \"odd\", \"greedy\", \"overdue\"]\n")
                .descriptor(
                        "tool",
                        "[detect]\ncommands = { tool = \"tool\" }\nprefixes = [\"" + folder.resolve("tool")
                                + "\"]\nversion = { run = [\"tool\"], pattern = 'tool (\\d)' }\n")
                .script("broken", "", "echo 'x.c:1: error: no such thing'; exit 3")
                .script("slow", "", "touch " + folder + "/started; sleep 600")
                .script("overdue", "", "touch " + folder + "/overdue; sleep 600")
                .script("odd", "depends = [\"tool\"]", "touch \"$PREFIX/f\"")
                .script("greedy", "resources.memory = \"1T\"", "true")
                .locked();

        Host.Started run = host.startMvn(project.folder(), "install", "-T5", "--fail-at-end");
        Eventually.until("the slow build runs", () -> Files.exists(folder.resolve("started")));
        assertThat(slurm("squeue -h -t all -j " + job("slow") + " -o '%P %a %l %m'"))
                .isEqualTo("build hpc 10:00 100M");
        slurm("scancel " + job("slow"));
        Eventually.until("the overdue build runs", () -> Files.exists(folder.resolve("overdue")));
        slurm("scontrol update JobId=" + job("overdue") + " EndTime=now+1");

        assertThat(Host.finish(run).fails())
                .contains("failed with exit status 3", "x.c:1: error: no such thing", "(CANCELLED) was cancelled")
                .contains("toolchain is not the one in its build id", "tool: expected 1, found 2")
                .contains("(TIMEOUT) ran out of time")
                .contains("Slurm did not take the job", "--mem=1T")
                .doesNotContain("Trying again");
        assertThat(slurm("squeue -h -t all -j " + job("broken") + " -o %T")).isEqualTo("FAILED");
    }

    @Test
    @Order(2)
    void killingMavenCancelsAJobThatWaits() throws Exception {
        site("options = [\"--begin=now+1hour\"]\n");
        Project project = Project.create(host, "waits", "specs = [\"late\"]\n")
                .script("late", "", "true")
                .locked();

        Host.Started run = host.startMvn(project.folder(), "install");
        Eventually.says(run, "is pending (BeginTime)");
        run.process().destroyForcibly();

        Eventually.until(
                "the job is cancelled",
                () -> slurm("squeue -h -t all -j " + job("late") + " -o %T").equals("CANCELLED"));
        Eventually.noProcessIsIn(host.home);
    }

    @Test
    @Order(3)
    void aJobOnAnotherClusterIsFollowedAndCancelledThereWhateverSbatchPrints() throws Exception {
        Shell.writeScript(
                folder.resolve("bin/sbatch"),
                "echo '== Welcome =='; echo 2026; /usr/bin/sbatch \"$@\" || exit; echo 'Hours left:' >&2; echo 99\n");
        Shell.writeScript(folder.resolve("bin/scancel"), "sleep 3; exec /usr/bin/scancel \"$@\"\n");
        host.environment.put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        site("options = [\"--clusters=other\"]\n");
        String bystander = slurm("/usr/bin/sbatch --parsable --hold --output=/dev/null --wrap=true");
        slurm(
                "until [ $(/usr/bin/sbatch -M other --parsable --hold --output=/dev/null --wrap=true | cut -d';' -f1) -ge "
                        + (Integer.parseInt(bystander) - 2) + " ]; do :; done");
        Project project = Project.create(host, "away", "specs = [\"second\"]\n")
                .script(
                        "first",
                        "resources = { gpus = 1, constraint = 'fast', account = 'lab' }",
                        "touch \"$PREFIX/f\"")
                .script("second", "depends = ['first']", "touch " + folder + "/started; sleep 600")
                .locked();
        String jobs = "squeue -M other -h -t all -S i -o '%j %T %a %f %b' | grep ^hpc-";

        Host.Started run = host.startMvn(project.folder(), "install");
        Eventually.until(
                "the second build runs", () -> !run.process().isAlive() || Files.exists(folder.resolve("started")));
        assertThat(run.process().isAlive()).as(Files.readString(run.log())).isTrue();
        run.process().destroyForcibly();

        Eventually.until("its job is cancelled", () -> slurm(jobs).contains("CANCELLED"));
        assertThat(slurm(jobs)).containsPattern("hpc-first-\\w+ COMPLETED lab fast gres.gpu:1");
        assertThat(slurm("squeue -M other -h -t all -j " + bystander + " -o %j"))
                .contains("hpc-second");
        assertThat(slurm("squeue -h -j " + bystander + " -o %T")).isEqualTo("PENDING");
    }

    @Test
    @Order(4)
    void aRunWaitsForAControllerThatIsAwayButNotForEver() throws Exception {
        String controller =
                Files.readString(cluster.resolve("other/slurmctld.pid")).strip();
        host.environment.put("SLURM_CONF", cluster.resolve("other/slurm.conf").toString());
        Project project = Project.create(host, "patient", "specs = [\"late\"]\n")
                .script("late", "", "touch \"$PREFIX/f\"")
                .locked();
        Host.Started run;
        slurm("kill -STOP " + controller);
        try {
            site("patience = 1\n");
            assertThat(project.mvn("install").fails()).contains("has not answered for 1 seconds", "\"patience\"");
            site("");
            run = host.startMvn(project.folder(), "install");
            Eventually.says(run, "controller does not answer");
        } finally {
            slurm("kill -CONT " + controller);
        }

        Host.finish(run).succeeds();
        assertThat(project.done("built")).containsExactly("late");
    }

    @Test
    @Order(5)
    void aStackBuildsOnBothNodesSurvivesLosingOneAndHasTheBytesOfALocalBuild() throws Exception {
        Path gate = folder.resolve("gate");
        Project project = Project.create(host, "stack", "specs = [\"top\"]\n")
                .library("left")
                .library("right")
                .library("top", "left", "right");
        for (String name : List.of("left", "right")) {
            project.edit(
                    "packages/" + name + "/package.toml",
                    "[build]",
                    "[build]\nafter.install = [{ shell = 'touch " + gate + "-" + name + "; until [ -e " + gate
                            + " ]; do sleep 0.2; done' }]");
        }
        project.locked();

        Host.Started run = host.startMvn(project.folder(), "install", "-T2");
        Eventually.until(
                "both are nearly built",
                () -> Files.exists(Path.of(gate + "-left")) && Files.exists(Path.of(gate + "-right")));
        assertThat(slurm("squeue -h -t running -o %N").lines()).containsExactlyInAnyOrder("n1", "n2");
        ProcessHandle.of(Long.parseLong(
                        Files.readString(cluster.resolve("n2.pid")).strip()))
                .orElseThrow()
                .destroyForcibly();
        Eventually.says(run, "(NODE_FAIL) was lost with its node");
        Files.createFile(gate);
        Host.finish(run).succeeds();

        Project local = project.on(Host.create(folder.resolve("workstation")));
        local.mvn("install").succeeds();
        assertThat(project.done("built")).containsExactly("left", "right", "top");
        assertThat(project.digests()).isEqualTo(local.digests());
        assertThat(project.activated("top")).startsWith("3 ");
        assertThat(slurm("squeue -h -t all -j " + job("top") + " -o %T")).isEqualTo("COMPLETED");
        Eventually.noProcessIsIn(host.home);
    }
}
