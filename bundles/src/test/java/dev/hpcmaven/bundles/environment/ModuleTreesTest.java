package dev.hpcmaven.bundles.environment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleTreesTest {
    private static final String STACK =
            "specs = ['zlib']\nprofiles.old.require = ['zlib@1']\nmodules.layout = 'hierarchy'";

    private Installed installed;
    private ModuleTrees trees;
    private Path home;

    @BeforeEach
    void describe(@TempDir Path folder) throws IOException {
        installed = new Installed(folder).descriptor("zlib", "");
        trees = new ModuleTrees(folder.resolve("opt"), Installed.ID);
        home = folder.resolve("opt/modules/site/tools");
    }

    @Test
    void anUnchangedTreeWritesNothing() throws IOException {
        trees.switchTo(trees.add(installed.tree(STACK)));
        FileTime past = FileTime.fromMillis(1000);
        Files.setLastModifiedTime(home, past);

        trees.switchTo(trees.add(installed.tree(STACK)));

        assertThat(Files.getLastModifiedTime(home)).isEqualTo(past);
    }

    @Test
    void aChangeMakesANewTreeAndTheOldOneCanBeSwitchedBackTo() throws IOException {
        String first = trees.add(installed.tree(STACK));
        trees.switchTo(first);
        String second =
                trees.add(installed.descriptor("zlib", "description = 'Edited'").tree(STACK));

        assertThat(trees.current().resolve("gcc/9")).content().contains(home.resolve(first) + "/compiler/gcc/9");
        assertThat(home.resolve(first + "/compiler/gcc/9/zlib/2")).content().doesNotContain("Edited");
        trees.switchTo(second);
        assertThat(trees.current().resolve("../compiler/gcc/9/zlib/2"))
                .content()
                .contains("Edited");
        trees.switchTo(first);
        assertThat(Files.readSymbolicLink(trees.current())).isEqualTo(Path.of(first, "core"));
    }

    @Test
    void aTreeTellsItsProfilesAndWhatItKeepsInUse() throws IOException {
        String name = trees.add(installed.tree(STACK, "old"));

        assertThat(name).matches("1\\.0-old-\\p{XDigit}{12}");
        assertThat(home.resolve(name + "/tree.json"))
                .content()
                .contains("\"profiles\":[\"old\"]", "\"zlib-1-", "\"gcc-9-");
    }

    @Test
    void runsAtOnceLeaveOneWholeTree() throws Exception {
        ModuleTree tree = installed.tree(STACK);
        Callable<String> run = () -> {
            String name = trees.add(tree);
            trees.switchTo(name);
            return Files.readString(trees.current().resolve("../compiler/gcc/9/zlib/2.lua"));
        };
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            for (Future<String> result : threads.invokeAll(Collections.nCopies(8, run))) {
                assertThat(result.get()).contains("ZLIB_DIR");
            }
        } finally {
            threads.shutdown();
        }
        assertThat(FileTrees.children(home)).hasSize(2);
    }

    @Test
    void aTreeIsPromotedByNameDigestOrRoleAndDroppedOnlyIfNotCurrent() throws IOException {
        String stack = "specs = ['zlib']\nexternals = ['zlib']\nprofiles.old = {}";
        String first = trees.add(installed.tree(stack));
        String second = trees.add(installed.tree(stack, "old"));
        TreeKeeper keeper = new TreeKeeper(home.resolve("../../..").normalize(), Optional.of("site:tools"));

        keeper.promote(first);
        keeper.promote(second.substring(second.length() - 12));
        assertThat(keeper.list())
                .anyMatch(line -> line.startsWith("  previous  " + first))
                .anyMatch(line -> line.startsWith("  current   " + second));
        assertThat(keeper.containing("zlib")).hasSize(2);
        assertThat(keeper.containing("zli")).isEmpty();
        keeper.promote("previous");
        assertThat(Files.readSymbolicLink(trees.current())).isEqualTo(Path.of(first, "core"));

        assertThatThrownBy(() -> keeper.drop(List.of(second, first)))
                .hasMessageContaining(first + " is the current tree");
        assertThatThrownBy(() -> keeper.drop(List.of("..")))
                .hasMessageContaining("no tree is called")
                .hasMessageContaining(second);
        keeper.drop(List.of("previous"));
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("current", first);
    }

    @Test
    void aTreeWhosePackagesAreGoneIsNotPromoted() throws IOException {
        String name = trees.add(installed.tree(STACK));

        assertThatThrownBy(() -> new TreeKeeper(home.resolve("../../.."), Optional.empty()).promote(name))
                .hasMessageContaining("needs zlib-2-");
        assertThat(trees.current()).doesNotExist();
    }

    @Test
    void aTreeThatCannotBeUnderstoodIsRefusedByName() throws IOException {
        Path file = home.resolve(trees.add(installed.tree(STACK))).resolve("tree.json");
        for (Map.Entry<String, String> damage : Map.of(
                        "{\"format\": 2}", "has format 2", "", "is damaged", "[", "is damaged", "{}", "is damaged")
                .entrySet()) {
            Files.writeString(file, damage.getKey());
            assertThatThrownBy(() -> InstalledTree.in(home.resolve("../../..").normalize()))
                    .hasMessageContaining(file + " " + damage.getValue());
        }
    }
}
