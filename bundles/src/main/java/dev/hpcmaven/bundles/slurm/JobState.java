package dev.hpcmaven.bundles.slurm;

import java.util.Map;
import java.util.Set;

/**
 * A job as {@code squeue} shows it. Exit codes say nothing here: a lost node leaves {@code 0:0}.
 *
 * @param reason why it is pending
 */
record JobState(String name, String reason) {
    /** The controller forgets a job some minutes after its end, or when it restarts without its state. */
    static final JobState FORGOTTEN = new JobState("unknown to the controller", "");

    /** Any other state, such as {@code COMPLETING} or {@code SUSPENDED}, leads to another. */
    private static final Map<String, String> ENDINGS = Map.of(
            "BOOT_FAIL",
            "was lost, because its node did not start",
            "NODE_FAIL",
            "was lost with its node",
            "PREEMPTED",
            "was lost to a job of higher priority",
            "CANCELLED",
            "was cancelled",
            "DEADLINE",
            "missed its deadline",
            "TIMEOUT",
            "ran out of time. Raise \"time\" under [resources] in the descriptor, or under [slurm] in site.toml",
            "OUT_OF_MEMORY",
            "ran out of memory. Raise \"memory\" or lower \"cores\" under [resources] in the descriptor, or under [slurm] in site.toml",
            "FAILED",
            "failed outside the build's commands. Compute nodes must see the work folder at the same path; choose one with -Dhpc.work=DIR",
            "COMPLETED",
            "ended before the build did",
            FORGOTTEN.name(),
            "was lost");

    boolean hasEnded() {
        return ENDINGS.containsKey(name);
    }

    boolean isLost() {
        return equals(FORGOTTEN)
                || Set.of("BOOT_FAIL", "NODE_FAIL", "PREEMPTED").contains(name);
    }

    /** Whether it ended by itself, rather than being ended. */
    boolean hasExited() {
        return Set.of("FAILED", "COMPLETED").contains(name);
    }

    /** Goes on from the job's name to a full sentence. */
    String ending() {
        return "(" + name + ") " + ENDINGS.get(name) + ".";
    }
}
