package dev.hpcmaven.bundles.slurm;

import java.io.IOException;

/** A job ended, or was refused, for a reason other than a failed command. */
public final class JobException extends IOException {
    private final boolean lost;

    JobException(String message, boolean lost) {
        super(message);
        this.lost = lost;
    }

    /** Whether the cluster is at fault, so that another try may succeed. The job's processes may still be alive. */
    public boolean isLost() {
        return lost;
    }
}
