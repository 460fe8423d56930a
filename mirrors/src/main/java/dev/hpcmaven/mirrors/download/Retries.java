package dev.hpcmaven.mirrors.download;

import dev.hpcmaven.mirrors.Listener;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;

/** Repeats a transfer that failed for a passing reason, with growing pauses. */
public final class Retries {
    private static final int MAX_TRIES_WITHOUT_PROGRESS = 4;
    private static final int MAX_TRIES = 30;
    private static final Duration MAX_PAUSE = Duration.ofSeconds(60);

    /** One try. */
    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws IOException;

        /** How much of the work is done and kept. A try that beats all earlier ones starts the count again. */
        default long progress() {
            return 0;
        }
    }

    private final Patience patience;
    private final Listener listener;

    public Retries(Patience patience, Listener listener) {
        this.patience = patience;
        this.listener = listener;
    }

    /** Runs the attempt until it ends in anything but a temporary {@link TransferException}, or the tries run out. */
    public <T> T run(String what, Attempt<T> attempt) throws IOException {
        long furthest = attempt.progress();
        int fruitless = 0;
        for (int tries = 1; ; tries++) {
            try {
                return attempt.run();
            } catch (TransferException failure) {
                stopIfInterrupted();
                if (failure.kind() != TransferException.Kind.TEMPORARY) {
                    throw failure;
                }
                fruitless = attempt.progress() > furthest ? 1 : fruitless + 1;
                furthest = Math.max(furthest, attempt.progress());
                if (fruitless == MAX_TRIES_WITHOUT_PROGRESS || tries == MAX_TRIES) {
                    throw new TransferException(failure.kind(), failure.reason() + " (tried " + tries + " times)");
                }
                listener.progress(what + ": " + failure.reason() + "; trying again");
                Duration backOff = patience.firstPause().multipliedBy(1L << (fruitless - 1));
                pause(Math.min(
                        MAX_PAUSE.toMillis(),
                        Math.max(backOff.toMillis(), failure.retryAfter().toMillis())));
            }
        }
    }

    /** Lets a build that has failed or was cancelled end its transfers. The thread stays interrupted. */
    public static void stopIfInterrupted() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("The transfer was interrupted");
        }
    }

    private static void pause(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stopIfInterrupted();
        }
    }
}
