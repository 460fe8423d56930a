package dev.hpcmaven.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.javaparser.JavaParser;
import com.github.javaparser.JavaToken;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import com.google.gson.JsonParser;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.tomlj.Toml;

/** Fails after any change to the code that shapes a bundle's bytes, until {@link BuildGraph#RULES} was considered. */
class BuildRulesTest {
    private static final Path RECORD = Path.of("src/test/resources/build-rules.txt");
    private static final String RULES = "BuildGraph.RULES";
    private static final String REGENERATE = "mvn test -Pcheck -pl integration-tests -am -Dtest=BuildRulesTest"
            + " -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

    /** Files, and folders with all below them, under {@code dev/hpcmaven} in any module's code or resources. */
    private static final List<String> WATCHED = List.of(
            "bundles/archive",
            "bundles/build",
            "bundles/elf",
            "bundles/plan",
            "bundles/process",
            "bundles/relocation",
            "bundles/toolchain",
            "lockfile/descriptor/Template.java",
            "lockfile/descriptor/externals",
            "lockfile/graph",
            "lockfile/spec/Target.java",
            "lockfile/spec/internal",
            "mirrors/archive",
            "mirrors/files",
            "mirrors/patch");

    @Test
    void theRulesWereConsideredForEveryChange() throws IOException {
        SortedMap<String, String> current = digests();
        current.put(RULES, String.valueOf(BuildGraph.RULES));
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(
                    RECORD,
                    current.entrySet().stream()
                            .map(it -> it.getKey() + " " + it.getValue() + "\n")
                            .collect(joining("", "# Written by BuildRulesTest; see CONTRIBUTING.md.\n", "")));
        }
        Map<String, String> recorded = new TreeMap<>();
        Files.readAllLines(RECORD).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" ", 2))
                .forEach(words -> recorded.put(words[0], words[words.length - 1]));

        List<String> changes = changes(recorded, current);

        assertThat(changes)
                .withFailMessage(() -> """
                        The code that shapes a bundle's bytes has changed:
                          %s
                        If the same package could now give other bytes, raise BuildGraph.RULES (recorded: %s, now: %d).
                        Once you have done so, or are sure that no bytes can change, run this and commit %s:
                          %s""".formatted(
                                String.join("\n  ", changes),
                                recorded.get(RULES),
                                BuildGraph.RULES,
                                RECORD.getFileName(),
                                REGENERATE))
                .isEmpty();
    }

    @Test
    void commentsImportsAndLayoutDoNotCountButTheTextOfAScriptDoes() {
        String code = "class A { String s = \"\"\"\n  cc -O2 # //\n  \"\"\"; }";
        String reformatted =
                "import b.C;\n/** A. */\nclass A {\n  String s = // why\n \"\"\"\n      cc -O2 # //\n      \"\"\";\n}";

        assertThat(tokens(reformatted)).isEqualTo(tokens(code));
        assertThat(List.of(code.replace("cc -", "cc  -"), code.replace("//", "// x"), code.replace("  cc", "   cc")))
                .map(BuildRulesTest::tokens)
                .doesNotContain(tokens(code));
    }

    private static List<String> changes(Map<String, String> recorded, Map<String, String> current) {
        List<String> changes = new ArrayList<>();
        current.forEach((name, digest) -> {
            if (!digest.equals(recorded.get(name))) {
                changes.add((recorded.containsKey(name) ? "changed: " : "new:     ") + name);
            }
        });
        recorded.keySet().stream()
                .filter(name -> !current.containsKey(name))
                .forEach(name -> changes.add("gone:    " + name));
        return changes;
    }

    private static SortedMap<String, String> digests() throws IOException {
        SortedMap<String, String> digests = new TreeMap<>();
        for (Path module : FileTrees.children(Path.of(".."))) {
            addDigests(module.resolve("src/main/java/dev/hpcmaven"), digests);
            addDigests(module.resolve("src/main/resources/dev/hpcmaven"), digests);
        }
        assertThat(WATCHED)
                .as("What has moved must be watched in its new place")
                .allMatch(watched ->
                        digests.keySet().stream().anyMatch(name -> Path.of(name).startsWith(watched)));
        return digests;
    }

    private static void addDigests(Path root, Map<String, String> digests) throws IOException {
        for (Path watched :
                WATCHED.stream().map(root::resolve).filter(Files::exists).toList()) {
            try (Stream<Path> files = Files.walk(watched)) {
                for (Path file : files.filter(it -> Files.isRegularFile(it) && !it.endsWith("package-info.java"))
                        .toList()) {
                    digests.put(
                            root.relativize(file).toString(),
                            DigestUtils.sha256Hex(meaning(file)).substring(0, 16));
                }
            }
        }
    }

    private static String meaning(Path file) throws IOException {
        String text = Files.readString(file).replace("\r\n", "\n");
        if (file.toString().endsWith(".toml")) {
            return JsonParser.parseString(Toml.parse(text).toJson()).toString();
        }
        return file.toString().endsWith(".java") ? tokens(text) : text;
    }

    /** The tokens after the imports, one on each line. */
    private static String tokens(String java) {
        ParseResult<CompilationUnit> parsed = new JavaParser(
                        new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_17))
                .parse(java);
        assertThat(parsed.getProblems()).isEmpty();
        StringBuilder tokens = new StringBuilder();
        for (var type : parsed.getResult().orElseThrow().getTypes()) {
            for (JavaToken token : type.getTokenRange().orElseThrow()) {
                String text = token.getText();
                if (!token.getCategory().isWhitespaceOrComment()) {
                    tokens.append(text.startsWith("\"\"\"") ? text.substring(3).stripIndent() : text)
                            .append('\n');
                }
            }
        }
        return tokens.toString();
    }
}
