package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual as a reader would. CONTRIBUTING.md says how a page's blocks are taken. */
class ManualIT {
    private static final Path DOCS = Host.CHECKOUT.resolve("docs");
    private static final Pattern TASK = Pattern.compile("(?m)^\\|.*]\\((.*\\.md)\\) \\|$");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^(?:<!-- ([^\\n]*) -->\\n)?```(\\w+)\\n(.*?)^```$");
    private static final Pattern FILE = Pattern.compile("# (\\S+\\.toml)(, at the end)?\\n");
    private static final String MARK = "==> example ";

    @Test
    void theExamplesWorkInOrderAndShowWhatThePagesSay(@TempDir Path folder) throws IOException {
        Host.needs("mpicc.mpich", "/usr/share/lmod/lmod/init/bash");
        Host host = Host.create(folder);
        StringBuilder script = new StringBuilder(
                Shell.exports(Map.of("HOME", host.folder.toString(), "REPOSITORY", host.repository.toString()))
                        + "mvn() { " + Shell.quote(host.maven.resolve("bin/mvn"))
                        + " -B -ntp -Dmaven.repo.local=\"$REPOSITORY\" -Dhpc.home=\"$HOME/.hpc\" -Daether.remoteRepositoryFilter.prefixes=false \"$@\"; }\n"
                        + ". /usr/share/lmod/lmod/init/bash\nset -o pipefail\n");
        Map<String, String> shown = new LinkedHashMap<>();
        List<String> pages =
                TASK.matcher(read("README.md")).results().map(it -> it.group(1)).toList();
        for (String page : pages) {
            String example = "";
            for (MatchResult block : BLOCK.matcher(read(page)).results().toList()) {
                String remark = Objects.requireNonNullElse(block.group(1), "");
                Matcher file = FILE.matcher(block.group(3));
                if (block.group(2).equals("sh") && !remark.startsWith("Not run")) {
                    example = page + ":" + block.start() + "\n";
                    script.append("printf " + Shell.quote(MARK + example))
                            .append('\n')
                            .append(
                                    remark.contains("empty local repository")
                                            ? "(REPOSITORY=$HOME/empty\n" + block.group(3) + ")\n"
                                            : block.group(3));
                } else if (block.group(2).equals("toml") && file.lookingAt()) {
                    script.append("mkdir -p $(dirname %1$s); printf %%s %2$s %3$s%1$s\n"
                            .formatted(file.group(1), Shell.quote(block.group(3)), file.group(2) == null ? ">" : ">>"));
                } else if (block.group(2).equals("text")) {
                    shown.put(example, block.group(3));
                }
            }
        }

        String output = host.sh(host.folder, script.toString()).succeeds();

        assertThat(pages).hasSizeGreaterThan(7).allMatch(page -> output.contains(MARK + page));
        shown.forEach((example, text) -> text.lines()
                .forEach(line -> assertThat(
                                output.substring(output.indexOf(MARK + example)).split(MARK)[1])
                        .containsPattern(pattern(line))));
    }

    /** A host shares the group {@code org} with the outer repository, into which no test may write. */
    private static String read(String page) throws IOException {
        return Files.readString(DOCS.resolve(page)).replace("\r\n", "\n").replace("org.site", "site.org");
    }

    /** Counts must be right. Digests, times, sizes and versions need not. */
    private static String pattern(String line) {
        return Pattern.quote(line.strip())
                .replaceAll("\\p{XDigit}{12}|\\d+([.:-]\\d+)+(?!\\p{XDigit})", "\\\\E[0-9a-f.:-]+\\\\Q")
                .replace("...", "\\E.*\\Q")
                .replaceAll(" +", "\\\\E +\\\\Q");
    }
}
