package dev.hpcmaven.bundles.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.build.BuildHost;
import dev.hpcmaven.bundles.build.WorkRoot;
import dev.hpcmaven.bundles.process.Pause;
import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.process.Supervised;
import dev.hpcmaven.bundles.toolchain.ToolchainFacts;
import dev.hpcmaven.lockfile.graph.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** One build's job, which is submitted when the first command is to run. For one thread. */
final class Job implements BuildHost.Session {
    private static final int NAME_DIGITS = 8;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final SlurmHost host;
    private final Instance instance;
    private final Consumer<String> progress;
    private final Mailbox mailbox;
    private Controller.@Nullable Ticket ticket;
    private String shownState = "";
    private boolean idle;

    Job(SlurmHost host, Instance instance, Consumer<String> progress) throws IOException {
        this.host = host;
        this.instance = instance;
        this.progress = progress;
        this.mailbox = new Mailbox(host.work());
    }

    @Override
    public String parallelMake() {
        return Shell.exports(Map.of("MAKEFLAGS", "-j" + host.jobs(instance)));
    }

    @Override
    public int run(Path script, int jobs, Path log, Consumer<Duration> heartbeat) throws IOException {
        if (ticket == null) {
            String name = "hpc-" + instance.name() + "-"
                    + UUID.randomUUID().toString().substring(0, NAME_DIGITS);
            ticket = host.controller().submit(name, host.arguments(instance, name, mailbox));
            progress.accept("submitted as job " + ticket.id());
            checkToolchain(fromController(mailbox::node));
        }
        return command(script, log, heartbeat);
    }

    private void checkToolchain(String node) throws IOException {
        progress.accept(name() + " runs on " + node);
        ToolchainFacts facts = new ToolchainFacts(host.graph(), WorkRoot.needs(instance));
        Path script = Files.writeString(mailbox.file("facts.sh"), facts.script());
        Path there = Files.createFile(mailbox.file("facts"));
        command(script, there, spent -> {});
        List<String> differences = facts.differences(
                Probes.output(List.of("/bin/sh", script.toString())).orElse(""),
                new String(Files.readAllBytes(there), UTF_8));
        if (!differences.isEmpty()) {
            throw new JobException(
                    instance + " is not built on " + node + " (" + name()
                            + "), whose toolchain is not the one in its build id:\n  "
                            + String.join("\n  ", differences)
                            + "\nRun Maven on a machine like the compute nodes, or choose other nodes under [slurm] in "
                            + host.siteFile() + ".",
                    false);
        }
    }

    private int command(Path script, Path log, Consumer<Duration> heartbeat) throws IOException {
        idle = false;
        mailbox.send(script);
        int status = await(() -> mailbox.status(log), heartbeat);
        if (status != 0) {
            // Slurm ends a job by signalling its processes, so the command may not be to blame.
            JobState end = fromController(
                    () -> host.controller().state(requireNonNull(ticket), true).filter(JobState::hasEnded));
            if (!end.hasExited()) {
                throw ended(end);
            }
        }
        idle = true;
        return status;
    }

    /** Waits for an answer that only comes while the controller works. */
    private <T> T fromController(IOSupplier<Optional<T>> answer) throws IOException {
        return await(
                () -> {
                    Optional<T> found = answer.get();
                    if (found.isEmpty()) {
                        host.controller().refuseSilence(requireNonNull(ticket));
                    }
                    return found;
                },
                spent -> {});
    }

    /** Waits for an answer, for as long as the job lives. */
    private <T> T await(IOSupplier<Optional<T>> answer, Consumer<Duration> heartbeat) throws IOException {
        Instant started = Instant.now();
        int beats = 1;
        for (Duration pause = FIRST_PAUSE; ; pause = ObjectUtils.min(pause.plus(FIRST_PAUSE), LONGEST_PAUSE)) {
            Optional<JobState> state = host.controller().state(requireNonNull(ticket), false);
            Optional<T> found = answer.get();
            if (found.isPresent()) {
                return found.get();
            }
            if (state.filter(JobState::hasEnded).isPresent()) {
                throw ended(state.get());
            }
            state.filter(it -> !Set.of("RUNNING", "COMPLETING").contains(it.name()))
                    .ifPresent(this::show);
            if (Instant.now().isAfter(started.plus(Supervised.HEARTBEAT.multipliedBy(beats)))) {
                heartbeat.accept(Supervised.HEARTBEAT.multipliedBy(beats++));
            }
            Pause.of(pause);
        }
    }

    private void show(JobState state) {
        String line = name() + " is " + state.name().toLowerCase(Locale.ROOT) + " (" + state.reason() + ")";
        if (!line.equals(shownState)) {
            progress.accept(line);
        }
        shownState = line;
    }

    private JobException ended(JobState state) throws IOException {
        return new JobException(
                instance + ": " + name()
                        + mailbox.node().map(node -> " on " + node).orElse("") + " " + state.ending()
                        + mailbox.read(mailbox.messages()).stream()
                                .flatMap(String::lines)
                                .limit(5)
                                .map(line -> "\n  " + line)
                                .collect(joining()),
                state.isLost());
    }

    private String name() {
        return "job " + requireNonNull(ticket).id();
    }

    @Override
    public void close() throws IOException {
        try (mailbox;
                Controller.Ticket job = ticket) {
            if (job != null && idle) {
                job.letGo();
            }
        }
    }
}
