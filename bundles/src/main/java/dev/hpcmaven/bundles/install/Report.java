package dev.hpcmaven.bundles.install;

import java.util.ArrayList;
import java.util.Arrays;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import java.time.Duration;
import dev.hpcmaven.lockfile.Fingerprint;
import java.io.IOException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.bundles.Json;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Locale;
import java.nio.file.Path;
import static java.util.stream.Collectors.joining;
import static dev.hpcmaven.bundles.Json.object;

import com.google.gson.JsonNull;

/** What an install did: for scripts as {@code report.json}, and for a person as a summary. */
public record Report(BuildGraph graph, List<Outcome> outcomes) {
    public static final int FORMAT = 1;

    public void write(Path output) throws IOException {
        Json.write(
                output.resolve("report.json"),
                object("format", FORMAT, "packages", outcomes.stream().map(this::entry).toList()));
    }

    private JsonObject entry(Outcome outcome) {
        Instance instance = outcome.instance();
        return object(
                "name", instance.name(),
                "version", instance.version().toString(),
                "spec", instance.toString(),
                "id", Fingerprint.abbreviate(graph.id(instance)),
                "action", outcome.action().toString(),
                "prefix", outcome.prefix().toString(),
                "bundle", outcome.bundle().<Object>map(Path::toString).orElse(JsonNull.INSTANCE),
                "seconds", outcome.time().toMillis() / 1000.0);
    }

    /** A line for each package that changed, and the totals. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            if (outcome.action() == Outcome.Kind.BUILT || outcome.action() == Outcome.Kind.RESTORED) {
                lines.add(String.format("  %-8s %7s s  %s", outcome.action(), seconds(outcome.time()), outcome.instance()));
            }
        }
        lines.add(Arrays.stream(Outcome.Kind.values())
                .map(kind -> outcomes.stream().filter(outcome -> outcome.action() == kind).count() + " " + kind)
                .collect(joining(", ")));
        return lines;
    }

    static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f", time.toMillis() / 1000.0);
    }
}
