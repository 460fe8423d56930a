package dev.hpcmaven.mirrors.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatchesTest {
    private static final String OLD = "one\ntwo\nthree\nfour\nfive\n";
    private static final String NEW = "one\ntwo\n3\nfour\nfive\n";
    private static final String DIFF = "--- a/x.c\n+++ b/x.c\n@@ -1,5 +1,5 @@\n one\n two\n-three\n+3\n four\n five\n";

    @TempDir
    Path dir;

    private Path source;
    private Path file;

    @BeforeEach
    void sourceFolder() throws IOException {
        source = Files.createDirectory(dir.resolve("source"));
        file = Files.writeString(source.resolve("x.c"), OLD);
    }

    private List<String> apply(String patch, int strip) throws IOException {
        return Patches.apply(Files.writeString(dir.resolve("fix.patch"), patch), source, strip);
    }

    private static String creating(String name) {
        return "--- /dev/null\n+++ b/" + name + "\n@@ -0,0 +1 @@\n+new\n";
    }

    private void assertRefused(String patch, int strip, String... message) throws IOException {
        List<Path> files = FileTrees.children(source);
        String content = Files.readString(file);
        FileTime time = Files.getLastModifiedTime(file);
        assertThatThrownBy(() -> apply(patch, strip))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll(message);
        assertThat(FileTrees.children(source)).isEqualTo(files);
        assertThat(Files.readString(file)).isEqualTo(content);
        assertThat(Files.getLastModifiedTime(file)).isEqualTo(time);
        assertThat(FileTrees.children(dir)).containsExactly(dir.resolve("fix.patch"), source);
    }

    @Test
    void notesOffsetAndFuzz() throws IOException {
        Files.writeString(file, "a\nb\nc\n" + OLD.replace("one", "1"));
        assertThat(apply(DIFF, 1)).containsExactly("patching x.c", "patching x.c: hunk 1 at line 4, offset 3, fuzz 1");
        assertThat(Files.readString(file)).isEqualTo("a\nb\nc\n" + NEW.replace("one", "1"));
    }

    @Test
    void theFileKeepsItsLineEndingsHoweverThePatchWasSaved() throws IOException {
        String crlfBody = DIFF.replaceAll("(?m)^([ +-]\\w+)$", "$1\r");
        for (String patch : List.of(DIFF, DIFF.strip(), "\uFEFF" + DIFF, DIFF.replace("\n", "\r\n"), crlfBody)) {
            for (String ending : List.of("\n", "\r\n")) {
                Files.writeString(file, OLD.replace("\n", ending));
                assertThat(apply(patch, 1)).containsExactly("patching x.c");
                assertThat(Files.readString(file)).isEqualTo(NEW.replace("\n", ending));
            }
        }
    }

    @Test
    void aPatchMayChangeLineEndings() throws IOException {
        Files.writeString(file, "one\r\n");
        apply("--- a/x.c\n+++ b/x.c\n@@ -1 +1 @@\n-one\r\n+one\n", 1);
        assertThat(Files.readString(file)).isEqualTo("one\n");
    }

    @Test
    void readsACompressedPatch() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("patch")))) {
            out.write(DIFF.getBytes(UTF_8));
        }
        Patches.apply(dir.resolve("patch"), source, 1);
        assertThat(Files.readString(file)).isEqualTo(NEW);
    }

    @Test
    void patchedFilesShareOneTimeAndLeaveHardLinksAlone() throws IOException {
        Path twin = Files.createLink(dir.resolve("twin"), file);
        Files.setAttribute(file, "unix:mode", 0555);
        Files.setAttribute(source, "unix:mode", 0555);
        apply(DIFF + creating("y.c"), 1);
        assertThat(Files.readString(twin)).isEqualTo(OLD);
        assertThat(Files.getLastModifiedTime(file)).isEqualTo(Files.getLastModifiedTime(source.resolve("y.c")));
        for (Path path : List.of(file, source)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .isEqualTo("r-xr-xr-x");
        }
    }

    @Test
    void aHunkThatDoesNotFitIsShownAndChangesNothing() throws IOException {
        Files.writeString(file, "zero\n" + OLD.replace("three", "drei"));
        assertRefused(
                creating("y.c") + DIFF,
                1,
                "fix.patch: hunk 1 (line 7 of the patch) does not fit x.c at line 4",
                "expected: \"three\"",
                "found:    \"drei\"");
    }

    @Test
    void aFailureWhileWritingIsTakenBack() throws IOException {
        assertRefused(DIFF + creating("new/y.c") + creating("x.c/z.c"), 1, "needs the folder x.c");
    }

    @Test
    void saysWhenAPatchIsAppliedAlready() throws IOException {
        String addition = "--- a/x.c\n+++ b/x.c\n@@ -1,4 +1,5 @@\n one\n two\n+more\n three\n four\n";
        apply(addition, 1);
        assertRefused(addition, 1, "applied already");
        assertRefused(creating("x.c"), 1, "creates x.c, which exists", "applied already");
    }

    @Test
    void suggestsTheStripThatFindsTheFile() throws IOException {
        assertRefused(DIFF, 0, "no file a/x.c or b/x.c", "try strip = 1");
        assertRefused(DIFF, 2, "try strip = 1");
        assertRefused(DIFF.replace("x.c", "y.c"), 1, "no file y.c", "for this version");
    }

    @Test
    void refusesWhatIsNotAWholeTextDiff() throws IOException {
        assertRefused("", 1, "no hunks", "empty");
        assertRefused("<!DOCTYPE html>\n", 1, "no hunks", "<!DOCTYPE html>");
        assertRefused("3c3\n< three\n---\n> 3\n", 1, "diff -u");
        assertRefused(
                DIFF + "diff --git a/p.png b/p.png\nindex 1..2 100644\nGIT binary patch\n",
                1,
                "p.png has a git binary");
        assertRefused(DIFF.substring(0, DIFF.indexOf("+3")), 1, "line 7: expected 2 more old and 3 more new lines");
        assertRefused(DIFF + "stray\n@@ -9 +9 @@\n-a\n+b\n", 1, "line 11: this hunk follows no");
    }

    @Test
    void neverWritesOutside() throws IOException {
        assertRefused(creating("../escaped"), 1, "no file inside");
        assertRefused(creating("x").replace("b/x", dir + "/escaped"), 0, "no file inside");
        String link =
                "diff --git a/up b/up\nnew file mode 120000\n--- /dev/null\n+++ b/up\n@@ -0,0 +1 @@\n+..\n\\ No newline\n";
        assertRefused(link + creating("up/escaped"), 1, "up/escaped is behind a link");
        assertRefused(creating("up/escaped") + link, 1, "where a folder is");
        apply(link, 1);
        assertRefused(creating("up/escaped"), 1, "up/escaped is behind a link");
        assertRefused("diff --git a/x.c b/up/x.c\nrename from x.c\nrename to up/x.c\n", 1, "behind a link");
        Files.createSymbolicLink(source.resolve("y.c"), dir.resolve("fix.patch"));
        assertRefused(DIFF.replace("x.c", "y.c"), 1, "y.c is a symlink");
    }

    @Test
    void aDamagedPatchAppliesOrIsRefusedButNeverCrashes() throws IOException {
        String context =
                "*** a/x.c\n--- b/x.c\n***************\n*** 2,4 ****\n  two\n! three\n  four\n--- 2,4 ----\n  two\n! 3\n  four\n";
        String git =
                "diff --git a/x.c \"b/y\\303\"\nold mode 100644\nnew mode 100755\ncopy from x.c\ncopy to y\n" + DIFF;
        String characters = "0129 ,-+!*@\\/\"\n\r.";
        Random random = new Random(1);
        for (int i = 0; i < 150; i++) {
            StringBuilder patch = new StringBuilder(List.of(DIFF, context, git).get(i % 3));
            patch.setCharAt(random.nextInt(patch.length()), characters.charAt(random.nextInt(characters.length())));
            FileTrees.delete(source);
            sourceFolder();
            try {
                assertThat(apply(patch.toString(), 1)).isNotEmpty();
            } catch (SourceException e) {
                assertThat(Files.readString(file)).isEqualTo(OLD);
            }
        }
    }
}
