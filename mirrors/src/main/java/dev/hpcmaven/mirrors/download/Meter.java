package dev.hpcmaven.mirrors.download;

import dev.hpcmaven.mirrors.Listener;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Reports on a long transfer every few seconds, and stays silent on a short one. */
public final class Meter {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Listener listener;
    private final LongSupplier nanoTime;
    private long lastReport;

    public Meter(Listener listener, LongSupplier nanoTime) {
        this.listener = listener;
        this.nanoTime = nanoTime;
        this.lastReport = nanoTime.getAsLong();
    }

    /** Passes the line on if one is due. */
    public void report(Supplier<String> line) {
        long now = nanoTime.getAsLong();
        if (now - lastReport >= INTERVAL_NANOS) {
            lastReport = now;
            listener.progress(line.get());
        }
    }

    /** Takes the bytes so far and the file's size, which is negative if unknown. */
    void report(String label, long received, long total) {
        report(() -> label + ": " + megabytes(received)
                + (total > 0 ? " of " + megabytes(total) + " (" + 100 * received / total + "%)" : ""));
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }
}
