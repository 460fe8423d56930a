package dev.hpcmaven.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.internal.Originals;
import dev.hpcmaven.importers.internal.Reports;
import dev.hpcmaven.importers.internal.Update;
import dev.hpcmaven.lockfile.descriptor.Leftover;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What became of each recipe, by file. */
public record ImportReport(List<Imported> recipes) {
    public static final String NAME = "import.json";
    private static final int RECIPES_SHOWN = 20;
    private static final int REASONS_SHOWN = 10;
    private static final Pattern BEGINNING =
            Pattern.compile("\\{\\s*\"format\": " + Reports.FORMAT + ",\\s*\"recipes\": \\[\\s*(]|\\{\\s*\"file\": )");
    private static final int BEGINNING_BYTES = 200;

    /** Whether an import wrote this file, even if it was cut short since. An empty one has nothing to lose. */
    static boolean isReport(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(BEGINNING_BYTES), UTF_8);
            return start.isEmpty() || BEGINNING.matcher(start).lookingAt();
        }
    }

    String json() {
        return Reports.json(Map.of("recipes", recipes));
    }

    public long count(Imported.Status status) {
        return recipes.stream().filter(it -> it.status() == status).count();
    }

    /** Each recipe of a small import; the commonest leftovers of a large one. Then the totals. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>(recipes.size() <= RECIPES_SHOWN ? each() : commonest());
        lines.addAll(updates());
        lines.add(Arrays.stream(Imported.Status.values())
                .map(status -> count(status) + " " + status)
                .collect(joining(", ", "", ".")));
        long kept = recipes.stream()
                .filter(it -> !it.written()
                        && it.status() != Imported.Status.FAILED
                        && it.update().result() != Update.Result.EDITED)
                .map(Imported::name)
                .distinct()
                .count();
        if (kept > 0) {
            lines.add("Existing descriptors that differ and were left alone: " + kept
                    + ". The imported versions are the *.new files in " + Originals.FOLDER
                    + ". To replace yours, add -Dhpc.overwrite.");
        }
        return lines;
    }

    private List<String> each() {
        List<String> lines = new ArrayList<>();
        for (Imported recipe : recipes) {
            lines.add(recipe.file() + ": " + recipe.status()
                    + (recipe.name().isEmpty() ? "" : " (" + recipe.name() + ")"));
            recipe.leftovers().forEach(leftover -> lines.add("  " + leftover));
            recipe.fixups().stream()
                    .filter(fixUp -> fixUp.applied() || !recipe.leftovers().isEmpty())
                    .forEach(fixUp -> lines.add("  " + fixUp));
            recipe.missing().forEach(file -> lines.add("  missing: " + file + ". Put it beside the descriptor."));
        }
        return lines;
    }

    private List<String> commonest() {
        return Reports.ranked(recipes.stream()
                        .flatMap(recipe -> recipe.leftovers().stream()
                                .map(Leftover::reason)
                                .distinct()))
                .limit(REASONS_SHOWN)
                .toList();
    }

    /** What has changed since the last import. */
    private List<String> updates() {
        Map<String, Update> changed = new TreeMap<>();
        recipes.stream()
                .filter(it -> !it.update().changes().isEmpty() || it.update().result() == Update.Result.CONFLICT)
                .forEach(it -> changed.put(it.name(), it.update()));
        List<String> lines = new ArrayList<>();
        changed.entrySet().stream()
                .sorted(Comparator.comparing(it -> it.getValue().isCurrent()))
                .limit(RECIPES_SHOWN)
                .forEach(it -> lines.addAll(it.getValue().describe(it.getKey())));
        if (changed.size() > RECIPES_SHOWN) {
            lines.add((changed.size() - RECIPES_SHOWN) + " more descriptors have changed.");
        }
        return lines;
    }
}
