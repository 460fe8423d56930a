package dev.hpcmaven.mirrors.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.mirrors.download.MirrorLists;
import dev.hpcmaven.mirrors.fixtures.GitRepo;
import dev.hpcmaven.mirrors.fixtures.Programs;
import dev.hpcmaven.mirrors.fixtures.Site;
import dev.hpcmaven.mirrors.git.GitArchive;
import dev.hpcmaven.mirrors.git.GitRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;

/** What must hold under another heap, locale, time zone and git configuration. */
class OtherJvmIT extends GitFixture {
    /** Locks hold digests like this one. If it changes, so must {@link GitArchive#RULE}. */
    private static final Map<Integer, String> GOLDEN =
            Map.of(1, "bbf5a1f37bd19861e20a195b39f7095adf27aab2aaab2b9534fb7f3f86eb1697");

    /** Pins a URL or a git branch into a cache, and prints the digest. */
    public static void main(String[] arguments) throws IOException {
        Site site = new Site();
        SourceStore store = new SourceStore(Path.of("cache"), List.of(), new MirrorLists(Map.of()), site, site);
        System.out.println(
                arguments[0].equals("git")
                        ? store.pin("top", new GitRequest(arguments[1], MAIN, GitRequest.Submodules.ALL))
                                .sha256()
                        : store.pin("large", List.of(arguments[1])));
    }

    private String pinElsewhere(String kind, String url) throws Exception {
        ProcessBuilder java = Programs.builder(
                folder,
                System.getProperty("java.home") + "/bin/java",
                "-Xmx96m",
                "-XX:+UseSerialGC",
                "-Duser.home=" + folder,
                "-Duser.name=other",
                "-Duser.language=tr",
                "-Duser.timezone=Asia/Kolkata",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                kind,
                url);
        java.environment().putAll(Map.of("LC_ALL", "C", "HOME", folder.toString(), "PATH", folder.toString()));
        java.environment().remove("XDG_CONFIG_HOME");
        return Programs.run(java).lines().reduce((first, last) -> last).orElseThrow();
    }

    @Test
    void oneCommitGivesOneArchiveWhateverTheAttributesAndSettings() throws Exception {
        String leaf = repo("leaf", "echo leaf > a").head();
        repo("top", GitRepo.submodule("ext/leaf", "../leaf", leaf) + """
                printf '*.txt eol=crlf export-subst ident\\nignored export-ignore\\n' > .gitattributes
                echo '$Format:%H$ $Id$' > version.txt; echo kept > ignored; echo true > run; chmod +x run
                long=$(printf 'caf\\303\\251%0120d' 0); echo long > $long; ln -s $long link
                """);
        Source source = pin(base + "/top", MAIN);
        Path tree = unpack(source);
        assertThat(Files.readString(tree.resolve("version.txt"))).isEqualTo("$Format:%H$ $Id$\n");
        assertThat(tree.resolve("ignored")).hasContent("kept");
        assertThat(Programs.sh(folder, "LC_ALL=C tar --utc -tvf cache/sha256/" + source.sha256())
                        .lines())
                .hasSize(11)
                .allMatch(line ->
                        line.matches("(-rw-r--r--|[-d]rwxr-xr-x|lrwxrwxrwx) 0/0 +\\d+ 2000-01-01 00:00 source/.*"));
        assertThat(source.sha256()).isEqualTo(GOLDEN.get(GitArchive.RULE));

        Files.writeString(
                folder.resolve(".gitconfig"),
                "[core]\nautocrlf = true\n[url \"" + server.url("/wrong") + "\"]\ninsteadOf = " + base + "\n[broken");
        assertThat(pinElsewhere("git", base + "/top")).isEqualTo(source.sha256());
        assertThat(folder.resolve(".config")).doesNotExist();
    }

    @Test
    void streamsADownloadLargerThanTheHeap() throws Exception {
        int blocks = 2_000;
        MessageDigest digest = DigestUtils.getSha256Digest();
        String url = server.on("/large", exchange -> {
            exchange.sendResponseHeaders(200, (long) blocks * CONTENT.length);
            for (int block = 0; block < blocks; block++) {
                digest.update(CONTENT);
                exchange.getResponseBody().write(CONTENT);
            }
        });
        assertThat(pinElsewhere("download", url)).isEqualTo(HexFormat.of().formatHex(digest.digest()));
    }

    @Test
    void streamsABlobLargerThanTheHeap() throws Exception {
        repo("top", "head -c 120000000 /dev/zero > large");
        assertThat(Files.size(folder.resolve("cache/sha256/" + pinElsewhere("git", base + "/top"))))
                .isGreaterThan(120_000_000);
    }
}
