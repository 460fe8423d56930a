package dev.hpcmaven.mirrors.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.SourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceArchiveIT {
    private static final String TIMES_AND_LINKS = "%T@ %n";
    private static final String TREE = """
            mkdir -p src/top/{empty,locked,sub}; cd src/top
            echo run > configure; chmod 4777 configure; echo secret > sub/private; chmod 600 sub/private
            echo in > locked/file; chmod 444 locked/file; : > nothing; seq 50000 > numbers
            echo accent > $'caf\\303\\251'; echo latin > $'caf\\351'; echo space > 'a b+c%20'
            ln configure sub/hard; ln -s ../numbers sub/soft; ln -s /nowhere/else outward; ln -s $'caf\\351' accented
            """;
    private static final String LONG_AND_SPARSE = """
            long=$(printf 'n%.0s' {1..120})$'\\351'; mkdir $long; echo deep > $long/$long
            ln $long/$long zlink; ln -s $long/$long zsym
            for i in {1..60}; do echo $i | dd of=$long/holes bs=64K seek=$i conv=notrunc status=none; done
            truncate -s 5M $long/holes hollow
            """;
    private static final String STAMP = """
            n=0; find . -print0 | while read -rd '' f; do touch -h -d @$((1500000000 + 2 * ++n)).25 "$f"; done
            touch -d @1600000000.123456789 numbers; chmod 555 locked .; cd ../..
            """;

    @TempDir
    Path dir;

    @BeforeAll
    static void programs() throws IOException {
        Shell.require("tar", "gzip", "bzip2", "xz", "zstd", "zip", "unzip");
    }

    /** Unpacks in a JVM of its own, with the small heap and odd settings of {@link #unpackElsewhere}. */
    public static void main(String[] archives) throws IOException {
        for (String archive : archives) {
            SourceArchive.unpack(Path.of(archive), Path.of(archive + ".odd"));
        }
    }

    private void unpackElsewhere(String archives) throws IOException {
        Shell.run(
                dir,
                "umask 077; TZ=America/New_York '%s/bin/java' -Xmx256m -Duser.language=th -Duser.country=TH -cp '%s' %s %s"
                        .formatted(
                                System.getProperty("java.home"),
                                System.getProperty("java.class.path"),
                                getClass().getName(),
                                archives));
    }

    private String unpacked(String archive, String details) throws IOException {
        SourceArchive.unpack(dir.resolve(archive), dir.resolve(archive + ".out"));
        return Shell.describe(dir.resolve(archive + ".out"), details);
    }

    private String byTar(String top) throws IOException {
        Shell.run(
                dir,
                "mkdir gnu; tar -xf archive -C gnu --no-same-permissions --no-same-owner --delay-directory-restore");
        return Shell.describe(dir.resolve("gnu").resolve(top), TIMES_AND_LINKS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-H gnu",
                "-H oldgnu -z",
                "-H pax -J",
                "-H gnu -S -j",
                "-H pax -S --zstd",
                "-H pax --sparse-version=0.0",
                "-H pax --sparse-version=0.1",
                "-H pax --pax-option=comment=abc",
                "-H gnu -V label",
                "-H gnu -g snapshot"
            })
    void restoresWhatGnuTarDoes(String options) throws IOException {
        Shell.run(dir, TREE + LONG_AND_SPARSE + STAMP + "tar " + options + " -cf archive -C src ./top");
        assertThat(unpacked("archive", TIMES_AND_LINKS)).isEqualTo(byTar("top"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tar -H v7 -cf archive -C src top",
                "tar -H v7 -czf archive -C src top",
                "tar -H ustar -cPf archive -C src --transform 's,^top,/top,S' top",
                "tar -cf archive -C src top top/numbers; echo later > src/top/nothing; tar -rf archive -C src top/nothing",
                "tar -cf - -C src top | split -b 99999 --filter gzip > archive",
                "tar -cf - -C src top | split -b 99999 --filter bzip2 > archive",
                "tar -cf - -C src top | split -b 99999 --filter xz > archive",
                "tar -cf - -C src top | split -b 99999 --filter zstd > archive",
                "tar -czf archive -C src top; truncate -s +999 archive",
                "tar -cjf archive -C src top; truncate -s +999 archive"
            })
    void readsOldJoinedAndPaddedTars(String pack) throws IOException {
        Shell.run(dir, TREE + STAMP + pack);
        assertThat(unpacked("archive", TIMES_AND_LINKS)).isEqualTo(byTar("top"));
    }

    @Test
    void keepsSeveralTopEntriesAsTheyAre() throws IOException {
        Shell.run(dir, TREE + STAMP + "tar -cf archive -C src/top .");
        assertThat(unpacked("archive", TIMES_AND_LINKS)).isEqualTo(byTar("."));
    }

    @Test
    void leavesOutFifosAndTheirHardLinks() throws IOException {
        Shell.run(dir, "mkdir top; mkfifo top/pipe; ln top/pipe top/same; echo > top/file; tar -cf archive top");
        assertThat(unpacked("archive", "")).contains("./file").doesNotContain("pipe", "same");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-X", "-fz", "-0", "-Z bzip2"})
    void restoresWhatUnzipDoes(String options) throws IOException {
        Shell.run(
                dir,
                TREE + "rm accented $'caf\\351'; chmod 755 configure\n" + STAMP + "(cd src; zip -qry " + options
                        + " ../a.zip top); unzip -q a.zip -d ref");
        assertThat(unpacked("a.zip", "")).isEqualTo(Shell.describe(dir.resolve("ref/top"), ""));
        for (String name : List.of("numbers", "sub", "configure")) {
            assertThat(Files.getLastModifiedTime(dir.resolve("a.zip.out/" + name)))
                    .isEqualTo(Files.getLastModifiedTime(dir.resolve("ref/top/" + name)));
        }
    }

    @Test
    void umaskLocaleAndTimeZoneChangeNothing() throws IOException {
        // New York's clocks skipped this half hour.
        Shell.run(dir, TREE + LONG_AND_SPARSE + STAMP + """
                touch -d '2021-03-14 02:30' src/top/nothing
                tar -H pax -cf a.tar -C src top; tar -cf implied.tar src/top/sub/private
                cd src; zip -qryX ../dos.zip top; zip -qry ../unix.zip top""");
        unpackElsewhere("a.tar implied.tar dos.zip unix.zip");
        for (String archive : List.of("a.tar", "implied.tar", "dos.zip", "unix.zip")) {
            assertThat(Shell.describe(dir.resolve(archive + ".odd"), TIMES_AND_LINKS))
                    .isEqualTo(unpacked(archive, TIMES_AND_LINKS));
        }
        assertThat(Files.getLastModifiedTime(dir.resolve("dos.zip.odd/nothing")))
                .hasToString("2021-03-14T02:30:00Z");
    }

    @Test
    void unpacksTwoGigabytesInASmallHeap() throws IOException {
        Shell.run(
                dir,
                "truncate -s 2100M big; echo end >> big; tar -cf - big | zstd -1 > full; tar -SH pax -cf sparse big");
        unpackElsewhere("full sparse");
        for (String name : List.of("full.odd/big", "sparse.odd/big")) {
            assertThat(dir.resolve(name)).hasSize((2100L << 20) + 4);
            assertThat(Shell.run(dir, "tail -c 4 " + name)).isEqualTo("end\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar -cf", "tar -czf", "tar -cjf", "tar -cJf", "tar --zstd -cf", "zip -qr"})
    void saysThatAnArchiveIsTruncated(String pack) throws IOException {
        Shell.run(dir, "mkdir top; seq 90000 > top/numbers; " + pack + " a.zip top");
        byte[] whole = Files.readAllBytes(dir.resolve("a.zip"));
        int nearEnd = pack.equals("tar -cf") ? 700 : whole.length - 3;
        for (int length : new int[] {300, whole.length / 2, nearEnd}) {
            Path cut = Files.write(dir.resolve("cut"), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> SourceArchive.unpack(cut, dir.resolve("parent/out")))
                    .isInstanceOf(SourceException.class)
                    .hasMessageContaining("truncated");
            assertThat(dir.resolve("parent")).isEmptyDirectory();
        }
    }

    @Test
    void refusesAnEncryptedZip() throws IOException {
        Shell.run(dir, "echo > file; zip -qP word a.zip file");
        assertThatThrownBy(() -> unpacked("a.zip", "")).hasMessageContaining("'file' is encrypted");
    }
}
