package dev.hpcmaven.bundles.environment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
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
}
