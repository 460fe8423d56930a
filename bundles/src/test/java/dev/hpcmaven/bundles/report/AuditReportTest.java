package dev.hpcmaven.bundles.report;

import static dev.hpcmaven.bundles.report.Reports.finding;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.hpcmaven.bundles.difference.Cause;
import dev.hpcmaven.bundles.difference.Difference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditReportTest {
    @TempDir
    Path temp;

    private String page(AuditReport report) throws IOException {
        report.writeHtml(temp.resolve("audit.html"));
        return Files.readString(temp.resolve("audit.html"));
    }

    private String headline(Finding... findings) throws IOException {
        return all("<h1>(.*?)</h1>", page(Reports.of(List.of(findings)))).get(0);
    }

    private static List<String> all(String pattern, String page) {
        return Pattern.compile(pattern, Pattern.DOTALL)
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void jsonHasTheFieldsThatScriptsRead() throws IOException {
        AuditReport report =
                Reports.of(List.of(finding("papi", Verdict.TOOLCHAIN_DIFFERS, false, Reports.differences())));
        report.writeJson(temp.resolve("new/audit.json"));
        JsonObject json = JsonParser.parseString(Files.readString(temp.resolve("new/audit.json")))
                .getAsJsonObject();
        assertThat(json).isEqualTo(report.toJson());
        assertThat(json.get("format").getAsInt()).isEqualTo(1);
        assertThat(json.get("passed").getAsBoolean()).isFalse();
        JsonObject papi = json.getAsJsonArray("packages").get(0).getAsJsonObject();
        assertThat(Stream.of("name", "id", "verdict").map(key -> papi.get(key).getAsString()))
                .containsExactly("papi", Reports.id("papi"), "toolchain-differs");
        JsonObject last = papi.getAsJsonArray("differences").get(3).getAsJsonObject();
        assertThat(Stream.of("file", "published", "cause")
                        .map(key -> last.get(key).getAsString()))
                .containsExactly("share/x.pdf", "file of 48211 bytes", "only-published");
    }

    @Test
    void theHeadlineClaimsOnlyWhatWasShown() throws IOException {
        Finding same = finding("a", Verdict.IDENTICAL);
        assertThat(headline()).isEqualTo("No package was audited");
        assertThat(headline(same, finding("b", Verdict.IDENTICAL))).isEqualTo("All 2 packages rebuilt bit for bit");
        assertThat(headline(same, finding("b", Verdict.DIFFERS, true, List.of())))
                .isEqualTo("1 of 2 packages rebuilt bit for bit");
        assertThat(headline(same, finding("b", Verdict.DIFFERS))).isEqualTo("1 of 2 packages needs attention");
        assertThat(headline(finding("a", Verdict.NOT_REBUILT))).endsWith("nothing was rebuilt");
    }

    @Test
    void showsWhatFailedFirstAndWhyAnExceptionWasAccepted() throws IOException {
        assertThat(page(Reports.small()))
                .containsSubsequence(
                        "Audit failed", "What needs attention", "binutils", "papi", "mpich", "<svg", "Packages")
                .containsSubsequence(
                        "<h3>Differences", "lib/libx.a", "b8 <mark>01</mark> 00", "b8 <mark>02</mark> 00", "bin/info")
                .contains("<b>Known to vary:</b> A sample key is made at each install.", "(not in this report)");
    }

    @Test
    void allTextStaysText() throws IOException {
        String text = "</title></svg><q a='1' b=\"2\">&amp;%s\u202e\0\ud800";
        List<Finding.Explained> differences = Stream.of(text, "")
                .map(reason -> new Finding.Explained(new Difference(text, text, text, text + text, Cause.CODE), reason))
                .toList();
        Finding finding = new Finding(
                text,
                text,
                text,
                text,
                List.of(text, text + "2"),
                Verdict.DIFFERS,
                false,
                text,
                List.of(new Evidence(text, false, text)),
                differences,
                text,
                text,
                text);
        String page =
                page(new AuditReport(text, text, List.of(text), text, Instant.EPOCH, List.of(text), List.of(finding)));
        assertThat(page)
                .doesNotContain("<q", "a='1'", "\"2\"", "&amp;", "\u202e", "\0")
                .containsOnlyOnce("</svg>")
                .contains("&#60;q a=&#39;1&#39; b=&#34;2&#34;&#62;&#38;amp;%s&#60;U+202E&#62;");
    }

    @Test
    void thePolicyAllowsItsOwnStyleSheetAndNothingElse() throws IOException {
        String page = page(Reports.small());
        String digest = Base64.getEncoder()
                .encodeToString(
                        DigestUtils.sha256(all("<style>(.*?)</style>", page).get(0)));
        assertThat(page)
                .contains("default-src 'none'; style-src 'sha256-" + digest + "';")
                .doesNotContain("<script", " style=", " src=", "url(", "http:", "https:");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 6, 14, 30, 500})
    void everyPackageHasABoxOfItsOwnThatLinksToIt(int count) throws IOException {
        String page = page(Reports.large(count));
        assertThat(all("<a class='node [^']*' href='#(\\w+)'", page))
                .hasSize(count)
                .isEqualTo(all(" id='(\\w+)'", page));
        List<Box> boxes = Pattern.compile("<rect x='(\\d+)' y='(\\d+)' width='(\\d+)' height='(\\d+)'")
                .matcher(page)
                .results()
                .map(match -> new Box(number(match, 1), number(match, 2), number(match, 3), number(match, 4)))
                .toList();
        assertThat(boxes)
                .hasSize(count)
                .allMatch(a -> boxes.stream()
                                .filter(b ->
                                        Math.abs(a.x() - b.x()) < a.width() && Math.abs(a.y() - b.y()) < a.height())
                                .count()
                        == 1);
    }

    @Test
    void drawsNoLineThatOthersImply() {
        Graph graph = new Graph(List.of(
                finding("a", Verdict.IDENTICAL, "b", "c"),
                finding("b", Verdict.IDENTICAL, "c"),
                finding("c", Verdict.IDENTICAL)));
        assertThat(graph.rows()).containsExactly(List.of(0), List.of(1), List.of(2));
        assertThat(graph.essential(0)).containsExactly(1);
    }

    private static int number(MatchResult match, int group) {
        return Integer.parseInt(match.group(group));
    }
}
