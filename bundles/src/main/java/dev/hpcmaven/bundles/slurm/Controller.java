package dev.hpcmaven.bundles.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.bundles.process.Pause;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.stack.SlurmSettings;
import dev.hpcmaven.mirrors.Listener;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Talks to Slurm's controllers: one question to each for all jobs of a run, and no more often than the site allows. A job
 * is known by a name that no other has. Its number could be another job's on another cluster, or after a restart.
 */
final class Controller {
    /**
     * Submits a job and cancels it unless it is told not to, so that a JVM which dies at any moment leaves none behind.
     * A job that is let go ends by itself, and is accounted as completed. Sites print banners around sbatch's answer.
     */
    private static final String SUBMITTER = """
            trap '' PIPE
            name=$1 clusters=$2 tries=$3
            shift 3
            said=$(sbatch "$@" 2>&1 </dev/null)
            status=$?
            chosen=$(printf '%s\\n' "$said" |
              sed -n -E 's/^([0-9]+;|Submitted batch job [0-9]+ on cluster )([[:alnum:]_.-]+)$/\\2/p' | tail -n 1)
            clusters=${chosen:-$clusters}
            printf '%s\\n%s %s %s\\n' "$said" "$name" $status "$clusters"
            exec >/dev/null 2>&1
            read -r word && exit
            until scancel ${clusters:+"--clusters=$clusters"} --user="$(id -u)" --name="$name" || [ $tries = 0 ]; do
              tries=$((tries - 1))
              sleep 5
            done
            """;

    private static final String QUESTION =
            "exec squeue ${1:+\"--clusters=$1\"} --noheader --all --states=all --user=\"$(id -u)\" --format='%j|%T|%r'";

    private static final Pattern NUMBER =
            Pattern.compile("(?m)^(?:Submitted batch job )?(\\d+)(?:;\\S+| on cluster \\S+)?$");
    private static final Pattern AWAY = Pattern.compile(
            "Unable to contact slurm controller|Socket timed out|Zero Bytes were|in standby mode|Connection refused");
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(1);
    private static final int SECONDS_BETWEEN_CANCELS = 5;

    /**
     * A job that is cancelled when this is closed, unless it was let go before.
     *
     * @param id what to call it in messages
     * @param clusters where it is; empty for the usual one
     */
    record Ticket(String name, String id, String clusters, Instant submitted, Process submitter) implements Closeable {
        void letGo() throws IOException {
            submitter.getOutputStream().write('\n');
        }

        @Override
        public void close() throws IOException {
            submitter.getOutputStream().close();
        }
    }

    /** What one controller last said. */
    private static final class Queue {
        Instant asked = Instant.now();
        Instant answered = Instant.MIN;
        Optional<Instant> silentSince = Optional.empty();
        Map<String, JobState> states = Map.of();
    }

    private final Path siteFile;
    private final SlurmSettings settings;
    private final Map<String, String> environment;
    private final Listener listener;
    private final Map<String, Queue> queues = new HashMap<>();

    Controller(Path siteFile, SlurmSettings settings, Map<String, String> environment, Listener listener) {
        this.siteFile = siteFile;
        this.settings = settings;
        this.environment = environment;
        this.listener = listener;
    }

    /** {@code arguments} give the job this name. While the controller is away, this waits for it. */
    Ticket submit(String name, List<String> arguments) throws IOException {
        for (Instant deadline = Instant.now().plus(settings.patience()); ; ) {
            StringBuilder said = new StringBuilder();
            Process process = start(Stream.concat(
                            Stream.of(
                                    "setsid",
                                    "/bin/sh",
                                    "-c",
                                    SUBMITTER,
                                    "sh",
                                    name,
                                    configuredClusters(),
                                    String.valueOf(settings.patience().toSeconds() / SECONDS_BETWEEN_CANCELS)),
                            arguments.stream())
                    .toList());
            String[] end = readUntil(name, process.inputReader(UTF_8), said);
            Matcher number = NUMBER.matcher(said);
            String id =
                    number.results().map(it -> it.group(1)).reduce((a, b) -> b).orElse(name);
            Ticket ticket =
                    new Ticket(name, id + (end[2].isEmpty() ? "" : " of " + end[2]), end[2], Instant.now(), process);
            boolean away = AWAY.matcher(said).find();
            // A controller that did not answer in time may still have taken the job.
            if (end[1].equals("0") || (away && exists(ticket))) {
                return ticket;
            }
            ticket.letGo();
            ticket.close();
            if (!away || Instant.now().isAfter(deadline)) {
                throw new JobException(
                        "Slurm did not take the job:\n  $ sbatch " + Shell.command(arguments) + "\n  "
                                + said.toString().strip().replace("\n", "\n  ") + "\nCheck [slurm] in " + siteFile
                                + ". Without that table, builds run on this machine.",
                        false);
            }
        }
    }

    /** Returns the words of the submitter's last line: the name, sbatch's status, and the clusters. */
    private static String[] readUntil(String name, BufferedReader output, StringBuilder before) throws IOException {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.matches(Pattern.quote(name) + " \\d+ .*")) {
                return line.split(" ", 3);
            }
            before.append(line).append('\n');
        }
        throw new JobException("Cannot run sbatch: " + before.toString().strip(), false);
    }

    private boolean exists(Ticket job) throws IOException {
        try {
            for (; ; Pause.of(LEAST_PAUSE)) {
                Optional<JobState> state = state(job, true);
                if (state.isPresent()) {
                    return !state.get().equals(JobState.FORGOTTEN);
                }
                refuseSilence(job);
            }
        } catch (IOException e) {
            job.close();
            throw e;
        }
    }

    private String configuredClusters() {
        return Stream.concat(
                        Stream.of("SLURM_CLUSTERS", "SBATCH_CLUSTERS")
                                .map(environment::get)
                                .filter(Objects::nonNull),
                        settings.options().stream()
                                .filter(option -> option.matches("--clusters?=.*"))
                                .map(option -> option.split("=", 2)[1]))
                .reduce((earlier, later) -> later)
                .orElse("");
    }

    /**
     * The job's latest known state; empty if the controller has not answered since it was submitted.
     *
     * @param soon whether its end is expected, and worth asking about sooner
     */
    synchronized Optional<JobState> state(Ticket job, boolean soon) throws IOException {
        Queue queue = queues.computeIfAbsent(job.clusters(), any -> new Queue());
        Duration poll = settings.poll();
        if (Instant.now().isAfter(queue.asked.plus(soon ? LEAST_PAUSE.plus(poll.dividedBy(10)) : poll))) {
            ask(job.clusters(), queue);
        }
        return Optional.of(queue.states.getOrDefault(job.name(), JobState.FORGOTTEN))
                .filter(any -> queue.answered.isAfter(job.submitted()));
    }

    /** For a build that cannot go on without the controller: throws once that has been away for too long. */
    synchronized void refuseSilence(Ticket job) throws JobException {
        if (Optional.ofNullable(queues.get(job.clusters()))
                .flatMap(queue -> queue.silentSince)
                .filter(since -> Instant.now().isAfter(since.plus(settings.patience())))
                .isPresent()) {
            throw new JobException(
                    "Slurm's controller has not answered for "
                            + settings.patience().toSeconds() + " seconds, so job "
                            + job.id()
                            + " is given up. Run this again when squeue works, or raise \"patience\" under [slurm] in "
                            + siteFile + ".",
                    false);
        }
    }

    /** Asks by user: given one job that it has forgotten, {@code squeue} fails just as for a controller that is down. */
    private void ask(String clusters, Queue queue) throws IOException {
        Instant began = Instant.now();
        Process process = start(List.of("/bin/sh", "-c", QUESTION, "sh", clusters));
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        queue.asked = Instant.now();
        if (process.onExit().join().exitValue() != 0 || AWAY.matcher(output).find()) {
            if (queue.silentSince.isEmpty()) {
                listener.warn("Slurm's controller does not answer. The builds go on. " + output.strip());
                queue.silentSince = Optional.of(began);
            }
            return;
        }
        queue.answered = began;
        queue.silentSince = Optional.empty();
        queue.states = new HashMap<>();
        for (String line : output.lines().toList()) {
            String[] fields = line.split("\\|", 3);
            if (fields.length == 3) {
                queue.states.putIfAbsent(fields[0], new JobState(fields[1], fields[2]));
            }
        }
    }

    /** A job inherits this environment, so the signing key must not be in it. Nor may a user's filters for the commands. */
    private Process start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().keySet().removeIf(name -> name.matches("(MAVEN|SQUEUE|SCANCEL)_.*"));
        return builder.start();
    }
}
