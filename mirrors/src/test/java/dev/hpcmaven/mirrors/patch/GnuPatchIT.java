package dev.hpcmaven.mirrors.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GnuPatchIT {
    private static final String PATCH = "patch --batch --forward --no-backup-if-mismatch -r - ";
    private static final Pattern GNU_NOTE = Pattern.compile(
            "Hunk #(\\d+) succeeded at (-?\\d+)(?: with fuzz (\\d))?(?: \\(offset (-?\\d+) lines?\\))?");

    @TempDir
    Path dir;

    @BeforeAll
    static void programs() throws IOException {
        Shell.require("patch", "diff", "git");
    }

    /** Applies the file "patch" to two copies of the folder "a", and compares them. */
    private String assertSameAsGnuPatch(int strip) throws IOException {
        Shell.run(dir, "cp -a a ours; cp -a a gnu; " + PATCH + "-d gnu -p" + strip + " < patch");
        Patches.apply(dir.resolve("patch"), dir.resolve("ours"), strip);
        String ours = Shell.describe(dir.resolve("ours"), "");
        assertThat(ours)
                .isEqualTo(Shell.describe(dir.resolve("gnu"), ""))
                .isNotEqualTo(Shell.describe(dir.resolve("a"), ""));
        return ours;
    }

    @Test
    void randomPatchesOnDriftedFilesGoAsInGnuPatch() throws IOException {
        int cases = Integer.getInteger("patch.cases", 400);
        Random random = new Random(7);
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < cases; i++) {
            int words = List.of(3, 8, 1000).get(random.nextInt(3));
            List<String> old = edit(List.of(), 1 + random.nextInt(40), words, random);
            List<String> changed = edit(old, 1 + random.nextInt(5), words, random);
            List<String> target = edit(random.nextInt(10) == 0 ? changed : old, random.nextInt(5), words, random);
            Path folder = Files.createDirectories(dir.resolve(i + "/ours")).getParent();
            Files.writeString(folder.resolve("old"), text(old, random));
            Files.writeString(folder.resolve("new"), text(changed, random));
            Files.writeString(folder.resolve("f"), text(target, random));
            Files.copy(folder.resolve("f"), folder.resolve("ours/f"));
            String format = (random.nextInt(3) == 0 ? "-C" : "-U") + random.nextInt(5);
            script.append("cd %d; diff %s -L f -L f old new > patch || %s -p0 < patch > log 2>&1 || : > failed; cd ..\n"
                    .formatted(i, format, PATCH));
        }
        Files.writeString(dir.resolve("script"), script);
        Shell.run(dir, ". ./script");

        int applied = 0;
        for (int i = 0; i < cases; i++) {
            applied += compare(dir.resolve(Integer.toString(i))) ? 1 : 0;
        }
        assertThat(applied).isBetween(cases / 3, cases * 9 / 10);
    }

    private static boolean compare(Path folder) throws IOException {
        Path patch = folder.resolve("patch");
        if (Files.size(patch) == 0) {
            return false;
        }
        String log = Files.readString(folder.resolve("log"));
        // GNU patch 2.7 cannot read some of diff's own context hunks that have no context.
        if (log.contains("****") && Files.readString(patch).startsWith("***")) {
            Files.copy(folder.resolve("old"), folder.resolve("ours/f"), StandardCopyOption.REPLACE_EXISTING);
            Patches.apply(patch, folder.resolve("ours"), 0);
            assertThat(folder.resolve("ours/f")).hasSameBinaryContentAs(folder.resolve("new"));
            return false;
        }
        String target = Files.readString(folder.resolve("ours/f"));
        String story = Files.readString(patch) + "on\n" + target + "\n" + log;
        List<String> notes;
        try {
            notes = Patches.apply(patch, folder.resolve("ours"), 0);
        } catch (SourceException e) {
            assertThat(folder.resolve("failed"))
                    .as("%s%s", story, e.getMessage())
                    .exists();
            return false;
        }
        assertThat(folder.resolve("failed")).as("%s", story).doesNotExist();
        // With fuzz, GNU patch can glue an added line to a last line that has no newline. We keep them apart.
        String gnu = Files.readString(folder.resolve("f")).replaceAll("(\\d)line", "$1\nline");
        assertThat(Files.readString(folder.resolve("ours/f"))).as("%s", story).isEqualTo(gnu);
        List<String> expected = GNU_NOTE.matcher(log)
                .results()
                .map(m -> "patching f: hunk " + m.group(1) + " at line " + m.group(2)
                        + (m.group(4) == null ? "" : ", offset " + m.group(4))
                        + (m.group(3) == null ? "" : ", fuzz " + m.group(3)))
                .toList();
        assertThat(notes.subList(1, notes.size())).as("%s", story).isEqualTo(expected);
        return true;
    }

    private static List<String> edit(List<String> lines, int edits, int words, Random random) {
        List<String> edited = new ArrayList<>(lines);
        for (int i = 0; i < edits; i++) {
            int at = random.nextInt(edited.size() + 1);
            int kind = lines.isEmpty() || at == edited.size() ? 0 : random.nextInt(3);
            if (kind > 0) {
                edited.remove(at);
            }
            if (kind < 2) {
                int word = random.nextInt(words);
                edited.add(at, word == 0 ? "" : "line " + word);
            }
        }
        return edited;
    }

    private static String text(List<String> lines, Random random) {
        return String.join("\n", lines) + (lines.isEmpty() || random.nextInt(12) == 0 ? "" : "\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"diff -Nru", "diff -Nrc", "TZ=America/New_York diff -Nrup", "diff -Nru --suppress-blank-empty"})
    void addsChangesAndDeletesFilesOfATree(String diff) throws IOException {
        Shell.run(dir, """
                mkdir -p a/gone/deep; echo bye > a/gone/deep/file; printf '1\\n\\n\\351\\n\\t4' > 'a/a b'
                seq 9 > a/$'caf\\303\\251'; echo full > a/emptied; echo x > a/run; chmod 755 a/run
                cp -a a b; cd b; rm -r gone; mkdir -p new/deep; echo hi > new/deep/file; : > emptied
                echo more | tee -a 'a b' $'caf\\303\\251' run; cd ..
                """ + diff + " a b > patch || true");
        assertThat(assertSameAsGnuPatch(1)).isEqualTo(Shell.describe(dir.resolve("b"), ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format-patch --stdout -C HEAD~2",
                "diff -C HEAD~2",
                "diff --no-renames HEAD~2",
                "log -p -2 --reverse"
            })
    void followsGitsRenamesCopiesModesAndLinks(String command) throws IOException {
        Shell.run(dir, """
                mkdir -p a/old; cd a; seq 100 > old/moved; seq 200 300 > original; seq 400 450 > 'two words'
                echo s > 'a script'; echo d > doomed; ln -s original link; ln -s doomed unlinked; seq 7 > $'\\303\\251"q'
                cd ..; cp -a a b; cd b; git init -q; git config user.name T; git config user.email t@example.org
                save() { git add -A; git commit -qm "$1" -m '--- not a diff'; }; save one
                mkdir new; mv old/moved new/; rmdir old; echo 101 >> new/moved; cp original the-copy
                sed -i 1d original; sed -i 2d the-copy; chmod +x 'a script'; rm doomed unlinked; : > blank
                ln -sf the-copy link; ln -s new fresh; echo 8 >> $'\\303\\251"q'; save two
                echo 102 >> new/moved; mv 'two words' 'three more words'; echo x > tool; chmod +x tool; save three
                """ + "git " + command + " > ../patch");
        Shell.run(dir, "cp -a a ours");
        Patches.apply(dir.resolve("patch"), dir.resolve("ours"), 1);
        assertThat(Shell.describe(dir.resolve("ours"), "")).isEqualTo(Shell.describe(dir.resolve("b"), ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--- x.c.orig\n+++ x.c",
                "--- x.c\n+++ x.c.orig",
                "--- x.c.orig\n+++ sub/x.c",
                "--- none\n+++ sub//x.c",
                "--- ../x.c\n+++ ./x.c",
                "--- x.c 2020-01-01 10:00\n+++ x.c.new 2020-01-01 10:00",
                "Index: sub/x.c\n====",
                "Index: sub/x.c\n--- x.c\t(revision 1)\n+++ x.c\t(working copy)",
                "--- x.c\n+++ y.c",
                "--- y.c\n+++ x.c"
            })
    void choosesTheFileThatGnuPatchDoes(String header) throws IOException {
        Shell.run(dir, "mkdir -p a/sub; cd a; echo old | tee x.c y.c x.c.orig sub/x.c");
        Files.writeString(dir.resolve("patch"), header + "\n@@ -1 +1 @@\n-old\n+new\n");
        assertSameAsGnuPatch(0);
    }

    @Test
    void followsLinksInsideTheFolderAndToleratesTrimmedContext() throws IOException {
        Shell.run(dir, "mkdir -p a/real; ln -s real a/alias; printf 'a\\n\\tb\\nc\\n\\n\\n' > a/real/x");
        Files.writeString(dir.resolve("patch"), "--- alias/x\n+++ alias/x\n@@ -1,5 +1,5 @@\n a\n\tb\n-c\n+C\n");
        assertSameAsGnuPatch(0);
    }
}
