package dev.hpcmaven.importers.environment.internal;

import dev.hpcmaven.importers.ImportReport;
import dev.hpcmaven.importers.internal.Reports;
import dev.hpcmaven.lockfile.descriptor.Leftover;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Which specs of an environment are ready, and which of its settings were not carried over. */
record StackReport(List<Readiness.Verdict> verdicts, List<Leftover> settings) {
    private static final int SHOWN = 15;

    /** An entry of {@code specs} in {@code import.json}. */
    record Entry(String spec, boolean ready, List<String> blockers, String problem) {}

    /** The text of {@code import.json}. */
    String json(ImportReport recipes) {
        List<Entry> specs = verdicts.stream()
                .map(it -> new Entry(it.root().written(), it.isReady(), List.copyOf(it.blockers()), it.problem()))
                .toList();
        return Reports.json(Map.of("recipes", recipes.recipes(), "specs", specs, "settings", settings));
    }

    List<String> summary() {
        List<String> lines = new ArrayList<>();
        section(
                lines,
                "Settings that were not carried over as they are:",
                settings.stream().map(Leftover::toString).toList());
        section(
                lines,
                "Specs that do not lock, and are comments in the stack file:",
                verdicts.stream()
                        .filter(it -> !it.problem().isEmpty())
                        .map(it -> it.root().written() + ": "
                                + it.problem().lines().findFirst().orElse(""))
                        .toList());
        lines.add(verdicts.stream().filter(Readiness.Verdict::isReady).count() + " of " + verdicts.size()
                + " specs are ready.");
        section(
                lines,
                "Packages that hold up the others, with the number of specs:",
                Reports.ranked(verdicts.stream().flatMap(it -> it.blockers().stream()))
                        .toList());
        return lines;
    }

    private static void section(List<String> lines, String title, List<String> items) {
        if (!items.isEmpty()) {
            lines.add(title);
            items.stream().limit(SHOWN).forEach(item -> lines.add("  " + item));
        }
        if (items.size() > SHOWN) {
            lines.add("  and " + (items.size() - SHOWN) + " more");
        }
    }
}
