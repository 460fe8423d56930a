package dev.hpcmaven.mirrors.store;

import static dev.hpcmaven.mirrors.fixtures.GitRepo.submodule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.fixtures.GitRepo;
import dev.hpcmaven.mirrors.git.GitRequest;
import dev.hpcmaven.mirrors.git.GitTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitTreesIT extends GitFixture {
    private Source pinPaths(String... paths) throws IOException {
        return store().pin(
                        "top 1.0",
                        new GitRequest(base + "/top", MAIN, new GitRequest.Submodules(false, List.of(paths))));
    }

    private static List<String> paths(Source source) {
        return tree(source).submodules().stream().map(GitTree.Submodule::path).toList();
    }

    private GitRepo nested() throws Exception {
        String leaf = repo("leaf", "echo leaf > a").head();
        String mid = repo("mid", submodule("x", "../leaf", leaf) + submodule("y", "../leaf", leaf))
                .head();
        return repo("top", submodule("ext/mid", "../mid", mid) + submodule("ext-leaf", "../leaf", leaf));
    }

    @Test
    void takesTheSubmodulesAtOrUnderEachPathAndThoseThatHoldThem() throws Exception {
        nested();
        assertThat(paths(pinPaths("./ext/"))).containsExactly("ext/mid", "ext/mid/x", "ext/mid/y");
        assertThat(paths(pinPaths("ext/mid/y", "ext-leaf"))).containsExactly("ext-leaf", "ext/mid", "ext/mid/y");
        assertThatThrownBy(() -> pinPaths("ext/mid/z"))
                .hasMessageContainingAll("no submodule at ext/mid/z", "ext/mid/x");
    }

    @Test
    void keepsOneCommitWithAndWithoutSubmodulesApart() throws Exception {
        nested();
        Source with = pin(base + "/top", MAIN);
        Source without = pinPaths();
        for (int round = 0; round < 2; round++) {
            assertThat(unpack(with).resolve("ext/mid/x/a")).hasContent("leaf");
            assertThat(unpack(without).resolve("ext/mid")).isEmptyDirectory();
            emptyCache();
        }
    }

    @Test
    void remakesAnArchiveWithAFlippedByte() throws Exception {
        nested();
        Source source = pin(base + "/top", MAIN);
        Path cached = store().fetch(source);
        byte[] intact = Files.readAllBytes(cached);
        byte[] damaged = intact.clone();
        damaged[damaged.length / 2] ^= 1;
        Files.write(cached, damaged);
        assertThat(store().fetch(source)).hasBinaryContent(intact);
        assertThat(site.warnings).singleElement().asString().contains(cached + " is damaged");
    }

    @Test
    void refusesALockThatDisagreesWithItsCommit() throws Exception {
        nested();
        Source source = pinPaths("ext-leaf");
        GitTree tree = tree(source);
        emptyCache();
        Function<List<GitTree.Submodule>, Source> edited = submodules ->
                new Source("top", source.sha256(), new Origin.Git(new GitTree(tree.url(), tree.commit(), submodules)));
        assertThatThrownBy(() -> store().fetch(edited.apply(List.of())))
                .hasMessageContainingAll("expected sha256", "lock was edited");
        assertThatThrownBy(() -> store().fetch(edited.apply(
                        List.of(new GitTree.Submodule("ext-leaf", base + "/leaf", "1".repeat(40))))))
                .hasMessageContaining("the lock has submodule ext-leaf at 1111");
    }

    @Test
    void passesOverOptionalAndUndeclaredSubmodulesUnlessTheyAreNamed() throws Exception {
        nested().commit(
                        "git config -f .gitmodules submodule.ext/mid.update none; git config -f .gitmodules --remove-section submodule.ext-leaf");
        assertThat(paths(pin(base + "/top", MAIN))).isEmpty();
        assertThat(site.warnings).singleElement().asString().contains("ext-leaf has no URL");
        assertThat(paths(pinPaths("ext/mid/x"))).containsExactly("ext/mid", "ext/mid/x");
        assertThatThrownBy(() -> pinPaths("ext-leaf")).hasMessageContaining("ext-leaf has no URL");
    }

    @Test
    void readsAGitmodulesFileSavedOnWindows() throws Exception {
        String leaf = repo("leaf", "echo leaf > a").head();
        GitRepo top = repo(
                "top",
                "e=$(printf 'caf\\303\\251'); mkdir $e; git update-index --add --cacheinfo 160000," + leaf + ",$e");
        Files.writeString(
                top.folder().resolve(".gitmodules"),
                "\uFEFF[submodule \"other name\"]\r\n\tpath = café\r\n\tURL = \"../leaf\" # near\r\n");
        top.commit("");
        assertThat(tree(pinPaths("café")).submodules())
                .containsExactly(new GitTree.Submodule("café", base + "/leaf", leaf));
    }

    @Test
    void namesTheSubmoduleThatFails() throws Exception {
        nested();
        FileTrees.delete(repos.resolve("leaf"));
        assertThatThrownBy(() -> pinPaths("ext"))
                .hasMessageContaining(": submodule ext/mid/x (" + base + "/leaf): HTTP 404");
        assertThat(folder.resolve("cache/partial")).isEmptyDirectory();
    }

    @Test
    void letsOnlyALocalRepositoryNameALocalSubmodule() throws Exception {
        GitRepo leaf = repo("leaf", "echo leaf > a");
        GitRepo top = repo("top", submodule("x", leaf.folder().toString(), leaf.head()));
        assertThat(paths(pin(top.folder().toString(), MAIN))).containsExactly("x");
        assertThatThrownBy(() -> pin(base + "/top", MAIN)).hasMessageContaining("may not name one on this machine");
    }

    @Test
    void limitsTheDepthOfARepositoryThatHoldsItself() throws Exception {
        GitRepo top = repo("top", "echo 1 > a");
        String head = top.head();
        for (int depth = 0; depth < 16; depth++) {
            head = top.commit(submodule("self", "./", head));
        }
        assertThat(paths(pin(top.folder().toString(), MAIN))).hasSize(16);
        top.commit(submodule("self", "./", head));
        assertThatThrownBy(() -> pin(top.folder().toString(), MAIN))
                .hasMessageContaining("limit of 16 levels of submodules");
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", ".GIT", "twice"})
    void refusesTreesThatGitWouldNotCheckOut(String name) throws Exception {
        GitRepo top = repo("top", "echo 1 > a");
        String id = top.sh("b=$(git hash-object a); git commit-tree -m odd $(printf '100644 blob %s\\t%s\\n' $b " + name
                + " $b twice | git mktree)");
        assertThatThrownBy(() -> pin(top.folder().toString(), commit(id)))
                .hasMessageContaining("forbidden or repeated path " + name);
    }

    @Test
    void namesLfsPointers() throws Exception {
        repo(
                "top",
                "printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:" + SHA256
                        + "\\nsize 100000\\n' > mesh.h5");
        pin(base + "/top", MAIN);
        assertThat(site.warnings).singleElement().asString().contains("top 1.0", "Git LFS", "mesh.h5");
    }
}
