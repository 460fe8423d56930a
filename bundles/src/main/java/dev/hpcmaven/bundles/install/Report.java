package dev.hpcmaven.bundles.install;

import static dev.hpcmaven.bundles.Json.object;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.hpcmaven.bundles.Json;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What an install did: for scripts as {@code report.json}, and for a person as a summary. */
public record Report(BuildGraph graph, List<Outcome> outcomes) {
    public static final int FORMAT = 1;

    static final String NAME = "report.json";

    public void write(Path output) throws IOException {
        AtomicFiles.writeString(output.resolve(NAME), text());
    }

    String text() {
        return Json.text(object(
                "format", FORMAT, "packages", outcomes.stream().map(this::entry).toList()));
    }

    private JsonObject entry(Outcome outcome) {
        Instance instance = outcome.instance();
        return object(
                "name",
                instance.name(),
                "version",
                instance.version().toString(),
                "spec",
                instance.toString(),
                "id",
                Fingerprint.abbreviate(graph.id(instance)),
                "action",
                outcome.action().toString(),
                "develop",
                graph.isDeveloped(instance),
                "prefix",
                outcome.prefix().toString(),
                "bundle",
                outcome.bundle().<Object>map(Path::toString).orElse(JsonNull.INSTANCE),
                "seconds",
                outcome.time().toMillis() / 1000.0);
    }

    /** A line for each package that changed, and the totals. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            if (outcome.action() == Outcome.Kind.BUILT || outcome.action() == Outcome.Kind.RESTORED) {
                lines.add(String.format(
                        "  %-8s %7s s  %s",
                        outcome.action(),
                        seconds(outcome.time()),
                        outcome.instance() + (graph.isDeveloped(outcome.instance()) ? " (develop)" : "")));
            }
        }
        lines.add(Arrays.stream(Outcome.Kind.values())
                .map(kind -> outcomes.stream()
                                .filter(outcome -> outcome.action() == kind)
                                .count() + " " + kind)
                .collect(joining(", ")));
        return lines;
    }

    static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f", time.toMillis() / 1000.0);
    }
}
