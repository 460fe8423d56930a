package dev.hpcmaven.bundles.audit;

import static dev.hpcmaven.bundles.Json.object;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import dev.hpcmaven.bundles.Json;
import dev.hpcmaven.bundles.attestation.Provenance;
import dev.hpcmaven.bundles.audit.internal.Statements;
import dev.hpcmaven.bundles.difference.Difference;
import dev.hpcmaven.bundles.report.AuditReport;
import dev.hpcmaven.bundles.report.Finding;
import dev.hpcmaven.bundles.signing.SigningKey;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.mirrors.Listener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;

/** Hands an audit's result to scripts, to people and, signed, to third parties. */
record AuditOutput(AuditReport report, Path output, IOSupplier<SigningKey> key, Listener listener) {
    private static final int SHOWN_DIFFERENCES = 5;

    /** Throws a {@link StackException} after writing, unless the audit passed. */
    void write(boolean sign) throws IOException {

        Path page = output.resolve("audit.html");
        Path statement = output.resolve(Statements.FILE);
        Path signature = output.resolve(Statements.FILE + ".asc");
        report.writeJson(output.resolve("audit.json"));
        report.writeHtml(page);
        Files.deleteIfExists(signature);
        Files.deleteIfExists(statement);
        if (sign) {
            key.get().sign(Json.write(statement, statement()), signature);
            listener.progress("Signed " + statement);
        }
        String totals = report.findings().stream()
                .collect(Collectors.groupingBy(Finding::verdict, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(total -> total.getValue() + " " + total.getKey())
                .collect(joining(", ", "Audit of " + report.stack() + ": ", ". Report: " + page));
        if (!report.passed()) {
            throw new StackException(report.findings().stream()
                            .filter(it -> !it.accepted())
                            .map(AuditOutput::describe)
                            .collect(joining())
                    + totals);
        }
        report.findings().stream().filter(it -> !it.differences().isEmpty()).forEach(it -> listener.warn(describe(it)));
        listener.progress(totals);
    }

    private JsonObject statement() {
        return object(
                "_type",
                Provenance.STATEMENT,
                "subject",
                report.findings().stream()
                        .filter(finding -> !finding.publishedSha256().isEmpty())
                        .map(finding -> object(
                                "name",
                                finding.name() + "-" + finding.version() + "-" + finding.id() + ".tar.zst",
                                "digest",
                                object("sha256", finding.publishedSha256())))
                        .toList(),
                "predicateType",
                Statements.PREDICATE,
                "predicate",
                report.toJson());
    }

    private static String describe(Finding finding) {
        List<String> lines = new ArrayList<>();
        finding.chain().stream()
                .filter(link -> !link.holds())
                .forEach(link -> lines.addAll(
                        (link.step() + ": " + link.detail()).lines().toList()));
        lines.addAll(finding.advice().lines().toList());
        finding.differences().stream().limit(SHOWN_DIFFERENCES).forEach(explained -> {
            Difference difference = explained.difference();
            lines.add(difference.file() + (difference.place().isEmpty() ? "" : ", " + difference.place()) + ": "
                    + (explained.knownToVary().isEmpty()
                            ? difference.cause().explanation()
                            : "known to vary: " + explained.knownToVary()));
            lines.add("  published: " + difference.published());
            lines.add("  rebuilt:   " + difference.rebuilt());
        });
        if (!finding.diffoscope().isEmpty()) {
            lines.add("In full: " + finding.diffoscope());
        }
        // A file's name comes from the bundle, and must not steer the terminal.
        return lines.stream()
                .map(line -> "  " + line.replaceAll("\\p{Cntrl}", "?") + "\n")
                .collect(joining("", finding.spec() + ": " + finding.verdict() + "\n", ""));
    }
}
