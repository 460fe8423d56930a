package dev.hpcmaven.mirrors.store;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.mirrors.files.Digests;
import dev.hpcmaven.mirrors.fixtures.GitRepo;
import dev.hpcmaven.mirrors.fixtures.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random repositories with nested submodules, against {@code git clone --recursive}. */
class RecursiveCloneIT extends GitFixture {
    /** As printf formats: plain, with a space, UTF-8, not UTF-8, and too long for a tar header. */
    private static final List<String> NAMES =
            List.of("a", "a.b", "a-b", "B c", "caf\\303\\251", "latin\\351", ".hidden", "n".repeat(120));

    private static final String LISTING =
            "find . -name .git -prune -o -printf '%y %p %l ' \\( -type f -perm -100 -printf 'x ' -o -true \\)"
                    + " \\( -type f -exec git hash-object --no-filters {} \\; -o -printf '\\n' \\) | LC_ALL=C sort | cat -v";

    private int made;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void pinsWhatGitClones(int seed) throws Exception {
        String root = seed % 3 == 0 ? repos.toString() : base;
        GitRepo top = repo("org/top", randomTree(new Random(seed), root, 3));
        Source source = pin(root + "/org/top", MAIN);

        Programs.sh(folder, "git -c protocol.file.allow=always clone -q --recursive " + root + "/org/top clone");
        Path clone = folder.resolve("clone");
        assertThat(Programs.sh(unpack(source), LISTING)).isEqualTo(Programs.sh(clone, LISTING));
        assertThat(tree(source).commit()).isEqualTo(top.head());
        assertThat(tree(source).submodules().stream().map(each -> each.path() + " " + each.url() + " " + each.commit()))
                .hasSizeGreaterThanOrEqualTo(3)
                .containsExactlyElementsOf(Programs.sh(
                                clone,
                                "git submodule -q foreach --recursive 'echo $displaypath $(git remote get-url origin) $sha1' | LC_ALL=C sort")
                        .lines()
                        .toList());

        emptyCache();
        assertThat(Digests.sha256(store().fetch(source))).isEqualTo(source.sha256());
    }

    /** A script for one commit. Its submodules are made here, and have moved on since the commit that it names. */
    private String randomTree(Random random, String root, int depth) throws Exception {
        StringBuilder script = new StringBuilder();
        for (int file = 0, files = 2 + random.nextInt(5); file < files; file++) {
            String folders = IntStream.range(0, random.nextInt(3))
                    .mapToObj(level -> pick(random, NAMES) + "/")
                    .collect(joining());
            script.append(
                    "f=$(printf './%s%s%d'); mkdir -p \"${f%%/*}\"; ".formatted(folders, pick(random, NAMES), file));
            script.append(pick(
                    random,
                    List.of(
                            "seq " + random.nextInt(3000) + " > \"$f\"",
                            ": > \"$f\"",
                            "printf 'dos\\r\\n\\000\\377' > \"$f\"",
                            "echo true > \"$f\"; chmod +x \"$f\"",
                            "ln -s \"$(printf '../" + pick(random, NAMES) + "')\" \"$f\"")));
            script.append('\n');
        }
        for (int child = 0, children = depth == 0 ? 0 : 1 + random.nextInt(depth == 1 ? 1 : 2);
                child < children;
                child++) {
            String name = pick(random, List.of("org", "other")) + "/r" + made++;
            GitRepo repo = repo(name, randomTree(random, root, depth - 1));
            String url = pick(random, List.of(root + "/" + name, "../../" + name, "./../../" + name + "/"));
            script.append(GitRepo.submodule(
                    pick(random, List.of("", "third party/", "a/")) + "sub" + child, url, repo.head()));
            if (random.nextBoolean()) {
                repo.commit("echo later > later");
            }
        }
        return script.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
