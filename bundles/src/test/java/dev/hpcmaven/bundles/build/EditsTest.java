package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.lockfile.descriptor.Step.EditKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditsTest {
    @TempDir
    Path folder;

    private Path source;
    private Edits edits;

    @BeforeEach
    void makeSource() throws IOException {
        source = Files.createDirectories(folder.toRealPath().resolve("source"));
        edits = new Edits(source, List.of(source));
        Files.createDirectories(source.resolve("deep/er"));
        for (String file : List.of("top.c", "deep/er/low.c", "deep/low.h")) {
            Files.write(source.resolve(file), "caf\u00e9 a.b $1\r\n".getBytes(ISO_8859_1));
        }
    }

    @Test
    void aLiteralReplacementKeepsEveryOtherByteAndTheMode() throws IOException {
        Files.setPosixFilePermissions(source.resolve("top.c"), PosixFilePermissions.fromString("r-xr-xr-x"));

        edits.apply(EditKind.REPLACE, List.of("**/*.c", "a.b $1", "\\$2"));

        assertThat(source.resolve("top.c")).isExecutable().hasBinaryContent("caf\u00e9 \\$2\r\n".getBytes(ISO_8859_1));
        assertThat(source.resolve("deep/er/low.c")).hasSameBinaryContentAs(source.resolve("top.c"));
        assertThat(source.resolve("deep/low.h")).content(ISO_8859_1).contains("a.b");
    }

    @Test
    void filesAreCopiedLinkedAndRemoved() throws IOException {
        edits.apply(EditKind.COPY, List.of("deep", "copy"));
        edits.apply(EditKind.COPY, List.of("*.c", "flat"));
        edits.apply(EditKind.SYMLINK, List.of("link", "top.c"));
        edits.apply(EditKind.CHMOD, List.of("flat/*", "750"));
        edits.apply(EditKind.REMOVE, List.of("deep/*"));

        assertThat(source.resolve("copy/er/low.c")).exists();
        assertThat(Files.getPosixFilePermissions(source.resolve("flat/top.c")))
                .isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
        assertThat(Files.readSymbolicLink(source.resolve("link"))).hasToString("top.c");
        assertThat(source.resolve("deep")).isEmptyDirectory();
    }

    @Test
    void nothingOutsideTheBuildIsChangedEvenThroughALink() throws IOException {
        Path outside =
                Files.writeString(Files.createDirectory(folder.resolve("other")).resolve("file"), "old");
        Files.createSymbolicLink(source.resolve("exit"), outside.getParent());

        for (String path : List.of("../other/file", "exit/file", outside.toString())) {
            assertThatThrownBy(() -> edits.apply(EditKind.REPLACE, List.of(path, "old", "new")))
                    .hasMessageContaining("is outside");
            assertThatThrownBy(() -> edits.apply(EditKind.REMOVE, List.of(path)))
                    .hasMessageContaining("is outside");
        }
        assertThat(outside).hasContent("old");
    }

    @Test
    void aFilterTakesEachLineOnItsOwnAndNeedNotMatch() throws IOException {
        edits.apply(EditKind.MKDIR, List.of("new/folder"));
        edits.apply(EditKind.WRITE, List.of("new/Makefile", "CC =\n\n"));
        edits.apply(EditKind.APPEND, List.of("new/Makefile", "LD = ld\n"));
        edits.apply(EditKind.FILTER_REGEX, List.of("new/Makefile", "^CC\\s*=\\s*?$", "CC = cc"));
        edits.apply(EditKind.FILTER_REGEX, List.of("new/Makefile", "cc\\s+LD", "across lines"));
        edits.apply(EditKind.FILTER, List.of("new/*", "ld", "$(CC)"));
        edits.apply(EditKind.FILTER, List.of("absent/*", "a", "b"));

        assertThat(source.resolve("new/folder")).isEmptyDirectory();
        assertThat(source.resolve("new/Makefile")).content().isEqualTo("CC = cc\n\nLD = $(CC)\n");
    }
}
