package dev.hpcmaven.bundles.process;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;

/** Waiting, for code that throws only {@link IOException}. */
public final class Pause {
    private Pause() {}

    public static void of(Duration time) throws InterruptedIOException {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted.");
        }
    }
}
