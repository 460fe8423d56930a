package dev.hpcmaven.bundles.cleanup;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.install.Claims;
import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.StackException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Lists or removes what no module tree of the prefix uses.
 *
 * @param pinned the digests of sources to keep although no tree uses them
 */
public record Cleanup(Workshop workshop, Set<String> pinned) {
    /** Changes nothing and takes no claim, so what a run is installing just now is listed too. */
    public void list() throws IOException {
        List<Unused> unused = removable();
        unused.forEach(this::show);
        workshop.listener()
                .progress(
                        unused.isEmpty()
                                ? "There is nothing to remove."
                                : "No module tree uses these " + size(unused) + ". To remove them, add -Dhpc.remove");
    }

    /**
     * Removes what it can, while no install can start.
     *
     * @throws StackException if an install is under way, or for all that could not be removed
     */
    public void remove() throws IOException {
        List<Unused> removed = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        Claims claims = Claims.forCleaning(workshop);
        try (claims) {
            for (Unused unused : removable()) {
                try {
                    unused.remove();
                    show(unused);
                    removed.add(unused);
                } catch (FileSystemException e) {
                    problems.add("Cannot remove " + unused.path() + " (" + e + "). Run this as its owner.");
                }
            }
        }
        workshop.listener().progress("Removed " + size(removed) + ".");
        Problems.refuse(problems);
    }

    /** Tells what stays, and returns the rest. */
    private List<Unused> removable() throws IOException {
        List<Unused> all =
                Inventory.of(workshop.options().prefix(), workshop.options().work(), workshop.cached(""), pinned);
        all.forEach(it -> it.spared()
                .ifPresent(reason -> workshop.listener()
                        .progress("Keeping " + it.path() + " (" + size(List.of(it)) + "): " + reason + ".")));
        return all.stream().filter(it -> it.spared().isEmpty()).toList();
    }

    private void show(Unused unused) {
        workshop.listener()
                .progress(String.format("  %-8s %10s  %s", unused.kind(), size(List.of(unused)), unused.path()));
    }

    private static String size(List<Unused> unused) {
        long bytes = unused.stream().mapToLong(Unused::bytes).sum();
        int power = bytes < 1L << 20 ? 1 : bytes < 1L << 30 ? 2 : 3;
        return String.format(Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, power), "KMG".charAt(power - 1));
    }
}
