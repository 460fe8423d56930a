package dev.hpcmaven.bundles.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.hpcmaven.bundles.difference.Difference;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/**
 * The result of one audit.
 *
 * @param conditions sentences on what was varied in the rebuild
 */
public record AuditReport(
        String stack,
        String platform,
        List<String> profiles,
        String pluginVersion,
        Instant finished,
        List<String> conditions,
        List<Finding> findings) {
    private static final int FORMAT = 1;

    public AuditReport {
        profiles = List.copyOf(profiles);
        conditions = List.copyOf(conditions);
        findings = List.copyOf(findings);
    }

    /** Whether every finding is accepted. */
    public boolean passed() {
        return findings.stream().allMatch(Finding::accepted);
    }

    /** Has every field always, and every finding and difference in the order given. */
    public JsonObject toJson() {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("stack", stack);
        json.addProperty("platform", platform);
        json.add("profiles", array(profiles, JsonPrimitive::new));
        json.addProperty("pluginVersion", pluginVersion);
        json.addProperty("finished", finished.toString());
        json.addProperty("passed", passed());
        json.add("conditions", array(conditions, JsonPrimitive::new));
        json.add("packages", array(findings, AuditReport::toJson));
        return json;
    }

    /** Replaces {@code file} in one step. */
    public void writeJson(Path file) throws IOException {
        write(
                file,
                new GsonBuilder()
                                .setPrettyPrinting()
                                .disableHtmlEscaping()
                                .create()
                                .toJson(toJson()) + "\n");
    }

    /** Replaces {@code file} in one step, with a page that loads nothing and runs no script. */
    public void writeHtml(Path file) throws IOException {
        write(file, new Page(this).render());
    }

    /** Unlike a writer, {@code getBytes} takes text that was cut in the middle of a character. */
    private static void write(Path file, String text) throws IOException {
        AtomicFiles.write(file, temporary -> Files.write(temporary, text.getBytes(UTF_8)));
    }

    private static JsonObject toJson(Finding finding) {
        JsonObject json = new JsonObject();
        json.addProperty("name", finding.name());
        json.addProperty("version", finding.version());
        json.addProperty("spec", finding.spec());
        json.addProperty("id", finding.id());
        json.add("dependencies", array(finding.dependencies(), JsonPrimitive::new));
        json.addProperty("verdict", finding.verdict().toString());
        json.addProperty("accepted", finding.accepted());
        json.addProperty("advice", finding.advice());
        json.add("chain", array(finding.chain(), AuditReport::toJson));
        json.add("differences", array(finding.differences(), AuditReport::toJson));
        json.addProperty("publishedSha256", finding.publishedSha256());
        json.addProperty("rebuiltSha256", finding.rebuiltSha256());
        json.addProperty("diffoscope", finding.diffoscope());
        return json;
    }

    private static JsonObject toJson(Evidence evidence) {
        JsonObject json = new JsonObject();
        json.addProperty("step", evidence.step());
        json.addProperty("holds", evidence.holds());
        json.addProperty("detail", evidence.detail());
        return json;
    }

    private static JsonObject toJson(Finding.Explained explained) {
        Difference difference = explained.difference();
        JsonObject json = new JsonObject();
        json.addProperty("file", difference.file());
        json.addProperty("place", difference.place());
        json.addProperty("published", difference.published());
        json.addProperty("rebuilt", difference.rebuilt());
        json.addProperty("cause", difference.cause().toString());
        json.addProperty("explanation", difference.cause().explanation());
        json.addProperty("knownToVary", explained.knownToVary());
        return json;
    }

    private static <T> JsonArray array(List<T> items, Function<T, JsonElement> toJson) {
        JsonArray array = new JsonArray();
        items.forEach(item -> array.add(toJson.apply(item)));
        return array;
    }
}
