package dev.hpcmaven.bundles.report;

import dev.hpcmaven.bundles.difference.Difference;
import java.util.List;

/**
 * What the audit found for one package. A string that does not apply is empty.
 *
 * @param id the short build id
 * @param dependencies short build ids, which need not be in the report
 * @param accepted whether this finding lets the run pass
 * @param diffoscope the command that compares the two kept trees
 */
public record Finding(
        String name,
        String version,
        String spec,
        String id,
        List<String> dependencies,
        Verdict verdict,
        boolean accepted,
        String advice,
        List<Evidence> chain,
        List<Explained> differences,
        String publishedSha256,
        String rebuiltSha256,
        String diffoscope) {
    /** A difference, with the descriptor's reason why its file is known to vary, or an empty string. */
    public record Explained(Difference difference, String knownToVary) {}

    public Finding {
        dependencies = List.copyOf(dependencies);
        chain = List.copyOf(chain);
        differences = List.copyOf(differences);
    }
}
