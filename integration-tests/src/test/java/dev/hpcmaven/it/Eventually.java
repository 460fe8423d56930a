package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for what another process does. */
final class Eventually {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Eventually() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            assertThat(Instant.now()).as("waiting until " + what).isBefore(deadline);
            Thread.sleep(10);
        }
    }

    /** Fails at once if the run ends without saying it. */
    static void says(Host.Started run, String text) throws Exception {
        until("the run says " + text, () -> {
            boolean alive = run.process().isAlive();
            String output = Files.readString(run.log());
            assertThat(alive || output.contains(text)).as(output).isTrue();
            return output.contains(text);
        });
    }

    /** Waits for the end of every process that names the folder or works in it. */
    static void noProcessIsIn(Path folder) throws Exception {
        until(
                "no process is left in " + folder,
                () -> ProcessHandle.allProcesses().noneMatch(process -> {
                    try {
                        return process.info().commandLine().orElse("").contains(folder.toString())
                                || Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                                        .startsWith(folder);
                    } catch (IOException endedOrForeign) {
                        return false;
                    }
                }));
    }
}
