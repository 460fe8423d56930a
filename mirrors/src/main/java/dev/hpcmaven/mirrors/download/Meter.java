package dev.hpcmaven.mirrors.download;

import dev.hpcmaven.mirrors.Listener;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Reports on a long download every few seconds, and stays silent on a short one. */
final class Meter {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final String label;
    private final Listener listener;
    private final LongSupplier nanoTime;
    private long lastReport;

    Meter(String label, Listener listener, LongSupplier nanoTime) {
        this.label = label;
        this.listener = listener;
        this.nanoTime = nanoTime;
        this.lastReport = nanoTime.getAsLong();
    }

    /** Takes the bytes so far and the file's size, which is negative if unknown. */
    void report(long received, long total) {
        long now = nanoTime.getAsLong();
        if (now - lastReport >= INTERVAL_NANOS) {
            lastReport = now;
            String share = total > 0 ? " of " + megabytes(total) + " (" + 100 * received / total + "%)" : "";
            listener.progress(label + ": " + megabytes(received) + share);
        }
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }
}
