package dev.hpcmaven.lockfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockWriter;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The TOML examples of the two reference pages form one stack. Each begins with a comment that names its file. */
class DocsTest {
    private static final Pattern EXAMPLE = Pattern.compile("```toml\n(.*?)```", Pattern.DOTALL);

    @Test
    void theExamplesLockAndGiveWhatThePagesShow(@TempDir Path folder) throws IOException {
        String pages = (Files.readString(Path.of("../docs/descriptors.md"))
                        + Files.readString(Path.of("../docs/stack.md")))
                .replace("\r\n", "\n");
        Map<String, String> files = new TreeMap<>();
        EXAMPLE.matcher(pages)
                .results()
                .map(match -> match.group(1))
                .forEach(text -> files.merge(text.split("[ ,\n]")[1], text, String::concat));
        String excerpt = files.remove(Lock.NAME);
        Project project = new Project(folder).write("packages/solver/no-sse.patch", "");
        for (Map.Entry<String, String> file : files.entrySet()) {
            project.write(file.getKey(), file.getValue());
            String kind = file.getKey().equals(StackFile.NAME) ? "stack" : "package";
            assertThat(SchemasTest.objections(SchemasTest.schema(kind), file.getValue()))
                    .as(file.getKey())
                    .isEmpty();
        }

        project.relock();

        Catalogue catalogue = project.open().catalogue();
        assertThat(files.keySet())
                .filteredOn(path -> path.startsWith("packages/"))
                .isNotEmpty()
                .allMatch(path -> catalogue.find(path.split("/")[1]).isPresent());
        assertThat(LockWriter.write(project.lock()).lines())
                .containsSubsequence(excerpt.lines()
                        .skip(1)
                        .filter(line -> !line.contains("..."))
                        .toList());
        assertThat(pages)
                .contains(project.refusal("specs = ['solver', 'zlib@1.2']").replaceFirst("(?s)Change one.*", ""));
    }
}
