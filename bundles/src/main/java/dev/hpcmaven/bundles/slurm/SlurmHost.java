package dev.hpcmaven.bundles.slurm;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.build.BuildHost;
import dev.hpcmaven.bundles.build.LocalHost;
import dev.hpcmaven.bundles.process.JobServer;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.descriptor.Resources;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.stack.SlurmSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Builds on a cluster: one job on one node for each build. */
public final class SlurmHost implements BuildHost {
    private final Path work;
    private final Path siteFile;
    private final BuildGraph graph;
    private final SlurmSettings settings;
    private final Controller controller;

    private SlurmHost(Path work, Path siteFile, BuildGraph graph, SlurmSettings settings, Controller controller) {
        this.work = work;
        this.siteFile = siteFile;
        this.graph = graph;
        this.settings = settings;
        this.controller = controller;
    }

    /** The site's cluster if it has one, and else this machine with that many jobs. */
    public static BuildHost orLocal(Workshop workshop, BuildGraph graph, int jobs) throws IOException {
        Optional<SlurmSettings> settings = workshop.site().slurm();
        Path work = workshop.options().work();
        if (settings.isEmpty()) {
            return new LocalHost(new JobServer(work, jobs));
        }
        Path siteFile = workshop.site().path();
        return new SlurmHost(
                work,
                siteFile,
                graph,
                settings.get(),
                new Controller(siteFile, settings.get(), workshop.environment(), workshop.listener()));
    }

    @Override
    public int jobs(Instance instance) {
        return instance.descriptor().build().parallel()
                ? resources(instance).cores().orElse(1)
                : 1;
    }

    @Override
    public Session open(Instance instance, Consumer<String> progress) throws IOException {
        return new Job(this, instance, progress);
    }

    /** Of two equal options, sbatch takes the later. A job that Slurm requeued would find a build half done. */
    List<String> arguments(Instance instance, String name, Mailbox mailbox) {
        Resources resources = resources(instance);
        List<String> words = new ArrayList<>(settings.options());
        resources.account().or(settings::account).ifPresent(it -> words.add("--account=" + it));
        resources.gpus().filter(it -> !it.equals("0")).ifPresent(it -> words.add("--gres=gpu:" + it));
        resources.constraint().filter(it -> !it.isEmpty()).ifPresent(it -> words.add("--constraint=" + it));
        resources.partition().ifPresent(it -> words.add("--partition=" + it));
        resources.time().ifPresent(it -> words.add("--time=" + it));
        resources.memory().ifPresent(it -> words.add("--mem=" + it));
        words.addAll(List.of(
                "--parsable",
                "--no-requeue",
                "--nodes=1",
                "--ntasks=1",
                "--cpus-per-task=" + jobs(instance),
                "--job-name=" + name,
                "--chdir=/",
                "--output=" + mailbox.messages(),
                mailbox.script().toString()));
        return words;
    }

    private Resources resources(Instance instance) {
        return instance.descriptor().resources().over(settings.resources());
    }

    Path work() {
        return work;
    }

    Path siteFile() {
        return siteFile;
    }

    BuildGraph graph() {
        return graph;
    }

    Controller controller() {
        return controller;
    }

    @Override
    public void close() {}
}
