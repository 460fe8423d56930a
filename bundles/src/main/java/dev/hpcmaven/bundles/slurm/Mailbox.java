package dev.hpcmaven.bundles.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.process.Supervised;
import dev.hpcmaven.bundles.process.TemporaryFolder;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/**
 * The shared folder through which a job is told one command after the other. Between them, the login node edits files.
 *
 * <pre>
 * open        exists while the job is wanted
 * node        the job's host, once it runs
 * N.sh        a command; N.out and N.status answer it
 * </pre>
 */
final class Mailbox implements Closeable {
    /**
     * The first loop holds the lifeline of the running command. Listing the folder makes an NFS client see new files. A
     * failed command ends the job with its status. One that was cut off waits for scancel, so as not to count as failed.
     */
    private static final String AGENT = """
            wanted() { ls >/dev/null 2>&1 && [ -e open ]; }
            echo "$SLURMD_NODENAME" >node.part && mv node.part node || exit
            while wanted; do sleep 1; done | {
              n=1
              while wanted; do
                [ -e $n.sh ] || { sleep 0.2; continue; }
                env -i setsid /bin/sh -c "$supervisor" "$PWD/$n.sh" >$n.out 2>&1
                status=$?
                wanted || sleep 30
                echo $status >status.part && mv status.part $n.status || exit
                [ $status = 0 ] || { rm -f open; exit $status; }
                n=$((n + 1))
              done
            }
            """;

    private final TemporaryFolder folder;
    private int sent;
    private long relayed;

    Mailbox(Path work) throws IOException {
        this.folder = new TemporaryFolder(work, "job");
        Files.createFile(file("open"));
        Shell.writeScript(
                script(),
                "cd " + Shell.quote(folder.path()) + " || exit\nsupervisor=" + Shell.quote(Supervised.SUPERVISOR) + "\n"
                        + AGENT);
    }

    Path script() {
        return file("job.sh");
    }

    /** Where Slurm and the job's own script say what goes wrong. */
    Path messages() {
        return file("messages");
    }

    Path file(String name) {
        return folder.path().resolve(name);
    }

    Optional<String> node() throws IOException {
        return read(file("node"));
    }

    void send(Path script) throws IOException {
        sent++;
        relayed = 0;
        AtomicFiles.write(file(sent + ".sh"), copy -> Files.copy(script, copy));
    }

    /** The exit status of the latest command, if it has ended. Appends its new output to the log either way. */
    Optional<Integer> status(Path log) throws IOException {
        Optional<Integer> status = read(file(sent + ".status")).map(Integer::valueOf);
        if (Files.exists(file(sent + ".out"))) {
            try (SeekableByteChannel from = Files.newByteChannel(file(sent + ".out"));
                    OutputStream to = Files.newOutputStream(log, StandardOpenOption.APPEND)) {
                relayed += Channels.newInputStream(from.position(relayed)).transferTo(to);
            }
        }
        return status;
    }

    Optional<String> read(Path file) throws IOException {
        return FileTrees.children(folder.path()).contains(file)
                ? Optional.of(new String(Files.readAllBytes(file), UTF_8).strip())
                : Optional.empty();
    }

    /** Ends the job, and a command that it is running. */
    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file("open"));
        folder.abandon();
    }
}
