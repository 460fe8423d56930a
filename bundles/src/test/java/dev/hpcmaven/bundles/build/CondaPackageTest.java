package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.hpcmaven.mirrors.SourceException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CondaPackageTest {
    private static final String PLACEHOLDER = "/home/conda/_h_env" + "_placehold".repeat(23);
    private static final String PREFIX = "/opt/café/$1";
    private static final String INDEX = "{\"name\": \"tool\"}";

    @TempDir
    Path folder;

    private Path target;

    @BeforeEach
    void start() {
        target = folder.resolve("target");
    }

    /** Content that begins with an arrow makes a link. */
    private static byte[] tar(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                boolean link = file.getValue().startsWith("->");
                byte[] content = link ? new byte[0] : file.getValue().getBytes(UTF_8);
                TarArchiveEntry entry =
                        new TarArchiveEntry(file.getKey(), link ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL);
                entry.setLinkName(link ? file.getValue().substring(2) : "");
                entry.setMode(0555);
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return Zstd.compress(bytes.toByteArray());
    }

    private void unpack(int format, String index, String paths, Map<String, String> files) throws IOException {
        Map<String, String> info = Map.of(
                "info/index.json",
                index,
                "info/paths.json",
                "{\"paths\": [" + paths + "]}",
                "info/licenses/COPYING",
                "Free");
        Map<String, byte[]> parts = Map.of(
                "metadata.json", ("{\"conda_pkg_format_version\": " + format + "}").getBytes(UTF_8),
                "info-tool-1-0.tar.zst", tar(info),
                "pkg-tool-1-0.tar.zst", tar(files));
        Path archive = folder.resolve("tool.conda");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (Map.Entry<String, byte[]> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue());
            }
        }
        CondaPackage.unpack(archive, target, PREFIX);
    }

    private void unpack(String paths, Map<String, String> files) throws IOException {
        unpack(2, INDEX, paths, files);
    }

    private static String placeholderIn(String path, String mode) {
        return "{\"_path\": \"%s\", \"file_mode\": \"%s\", \"prefix_placeholder\": \"%s\"}"
                .formatted(path, mode, PLACEHOLDER);
    }

    @Test
    void textGetsThePrefixAndKeepsItsMode() throws IOException {
        unpack(placeholderIn("bin/tool", "text"), Map.of("bin/tool", "#!" + PLACEHOLDER + "/bin/sh\n# ü"));

        assertThat(Files.readString(target.resolve("bin/tool"))).isEqualTo("#!" + PREFIX + "/bin/sh\n# ü");
        assertThat(target.resolve("bin/tool")).isExecutable();
    }

    @Test
    void stringsOfACompiledFileLeadNowhereAndNothingAfterThemMoves() throws IOException {
        String before = "\1" + PLACEHOLDER + "/lib:" + PLACEHOLDER + "/$0\0end";

        unpack(placeholderIn("lib/a.so", "binary"), Map.of("lib/a.so", before));

        assertThat(Files.readString(target.resolve("lib/a.so")))
                .startsWith("\1/dev/null/conda/lib:/dev/null/conda/$0\0\0")
                .endsWith("\0end")
                .hasSameSizeAs(before);
    }

    @Test
    void packagesShareFoldersAndKeepTheirLicences() throws IOException {
        unpack("", Map.of("lib/a", "first", "lib/both", "first"));
        unpack("", Map.of());
        unpack("", Map.of("lib/b", "->a", "lib/both", "second", "info/licenses/NOTICE", "Note"));

        assertThat(target.resolve("lib/b")).isSymbolicLink().hasContent("first");
        assertThat(target.resolve("lib/both")).hasContent("second");
        assertThat(target.resolve("share/licenses/tool/COPYING")).hasContent("Free");
        assertThat(target.resolve("share/licenses/tool/NOTICE")).hasContent("Note");
        assertThat(target.resolve("info")).doesNotExist();
    }

    @Test
    void nothingOutsideTheFolderIsChanged() throws IOException {
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Path file = Files.writeString(outside.resolve("file"), PLACEHOLDER);
        Map<String, String> link = Map.of("lib", "->" + outside);

        assertThatThrownBy(() -> unpack(placeholderIn("lib/file", "text"), link))
                .hasMessageContaining("no file lib/file");
        assertThatThrownBy(() -> unpack(placeholderIn(file.toString(), "text"), link))
                .hasMessageContaining("no file");
        unpack("", link);
        assertThatThrownBy(() -> unpack("", Map.of("lib/file", "new"))).hasMessageContaining("folder in only one");
        assertThat(file).hasContent(PLACEHOLDER);
    }

    @Test
    void whatCannotBeInstalledIsRefusedWithItsCause() throws IOException {
        Path plain = Files.write(folder.resolve("old.tar.zst"), tar(Map.of("info/index.json", INDEX)));

        assertThatThrownBy(() -> CondaPackage.unpack(plain, target, PREFIX))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("expected a .conda package, but it has no file metadata.json");
        assertThatThrownBy(() -> unpack(3, INDEX, "", Map.of())).hasMessageContaining("format 3");
        assertThatThrownBy(() -> unpack("{", Map.of())).hasMessageContaining("info/paths.json cannot be read");
        assertThatThrownBy(() -> unpack(2, "{\"name\": \"../x\"}", "", Map.of()))
                .hasMessageContaining("its name");
        assertThatThrownBy(() -> unpack(2, "{\"name\": \"six\", \"noarch\": \"python\"}", "", Map.of()))
                .hasMessageContaining("system = \"python\"");
        assertThat(target).doesNotExist();
    }
}
