package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.download.Meter;
import org.eclipse.jgit.lib.EmptyProgressMonitor;

/** Reports on a long fetch every few seconds, and ends it when its thread is interrupted. */
final class FetchProgress extends EmptyProgressMonitor {
    private final String label;
    private final Meter meter;
    private String task = "";
    private int done;
    private int total;

    FetchProgress(String label, Listener listener) {
        this.label = label;
        this.meter = new Meter(listener, System::nanoTime);
    }

    @Override
    public void beginTask(String title, int totalWork) {
        task = title;
        done = 0;
        total = totalWork;
    }

    @Override
    public void update(int completed) {
        done += completed;
        meter.report(() -> label + ": " + task + ", " + done + (total > 0 ? " of " + total : ""));
    }

    @Override
    public boolean isCancelled() {
        return Thread.currentThread().isInterrupted();
    }
}
