package dev.hpcmaven.bundles.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.hpcmaven.bundles.environment.Installed;
import dev.hpcmaven.lockfile.graph.TreePrinter;
import dev.hpcmaven.lockfile.lock.Inheritance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Locker;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.lock.Stack;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.stack.StackFile;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphFormatTest {
    private Selection selection;

    @BeforeEach
    void lock(@TempDir Path folder) throws IOException {
        for (Map.Entry<String, String> each : Map.of(
                        "app", "depends = ['mpi', { spec = 'make', type = 'build' }]\nvariants.text.default = 'a\"b\\'",
                        "own-mpi", "provides = 'mpi'")
                .entrySet()) {
            AtomicFiles.writeString(
                    folder.resolve("packages/" + each.getKey() + "/package.toml"),
                    "name = '" + each.getKey() + "'\nversions.1 = {}\nbuild = { system = 'script', steps = [] }\n"
                            + each.getValue());
        }
        Stack stack =
                Stack.open(StackFile.parse(folder, "specs = ['app']"), Lock.EMPTY, Set.of(), Inheritance.Source.NONE);
        selection = new LockedStack(stack, Locker.lock(stack, Lock.EMPTY, Set.of(), Installed.NO_SOURCES))
                .select(Platform.X86_64, new TreeSet<>());
    }

    @Test
    void dotTellsKindsOfEdgeApartAndQuotesText() {
        assertThat(GraphFormat.DOT.write(selection, selection.all()))
                .contains(
                        "\"app\" -> \"make\" [style=dashed];",
                        "\"app\" -> \"own-mpi\" [style=solid, label=\"mpi\"];",
                        "a\\\"b\\\\")
                .doesNotContain("-> \"gcc\"");
    }

    @Test
    void jsonNamesNoNodeThatItLeavesOut() {
        String json =
                GraphFormat.JSON.write(selection, TreePrinter.leadingTo(selection.roots(), selection.named("own-mpi")));

        List<JsonElement> nodes = JsonParser.parseString(json)
                .getAsJsonObject()
                .getAsJsonArray("nodes")
                .asList();
        assertThat(nodes)
                .extracting(it -> it.getAsJsonObject().get("key").getAsString())
                .containsExactly("own-mpi", "app");
        assertThat(nodes.get(1).getAsJsonObject().get("depends"))
                .hasToString("[{\"key\":\"own-mpi\",\"types\":[\"build\",\"link\"],\"virtuals\":[\"mpi\"]}]");
        assertThat(json).doesNotContain("gcc", "make");
    }
}
