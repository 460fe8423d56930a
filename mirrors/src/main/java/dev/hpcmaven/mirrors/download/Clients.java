package dev.hpcmaven.mirrors.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Asks the machine's package managers about their settings. */
final class Clients {
    /** Only against a hang. A busy machine may take long, and without the answer a cluster may reach no mirror at all. */
    private static final int TIMEOUT_SECONDS = 300;

    private Clients() {}

    /** What the command prints; nothing if the machine lacks the program. */
    static String ask(ProcessBuilder command) {
        try {
            Process client =
                    command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
            CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS).execute(client::destroyForcibly);
            try (InputStream output = client.getInputStream()) {
                return new String(output.readAllBytes(), UTF_8);
            }
        } catch (IOException absent) {
            return "";
        }
    }
}
