package dev.hpcmaven.bundles.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Asks short questions of the machine's programs. */
public final class Probes {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Probes() {}

    /** What the command printed, if it ran and succeeded with no more of an environment than a build has. */
    public static Optional<String> output(List<String> command) {
        return output(command, Map.of());
    }

    /** The same with further variables. Their {@code PATH} is searched before the system's. */
    public static Optional<String> output(List<String> command, Map<String, String> variables) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(variables);
        builder.environment().put("LC_ALL", "C");
        builder.environment().merge("PATH", String.join(":", Shell.SYSTEM_PATH), (own, system) -> own + ":" + system);
        try {
            Process process = builder.redirectInput(new File("/dev/null")).start();
            process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).exceptionally(late -> {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                return process.destroyForcibly();
            });
            try (InputStream in = process.getInputStream()) {
                String output = new String(in.readAllBytes(), UTF_8);
                return process.onExit().join().exitValue() == 0 ? Optional.of(output.strip()) : Optional.empty();
            }
        } catch (IOException cannotRun) {
            return Optional.empty();
        }
    }
}
