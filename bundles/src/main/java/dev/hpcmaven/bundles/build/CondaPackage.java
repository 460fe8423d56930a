package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import dev.hpcmaven.bundles.Json;
import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.Compression;
import dev.hpcmaven.mirrors.archive.SourceArchive;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A {@code .conda} file: a zip that holds one tar of the package's files, and one that describes them. */
final class CondaPackage {
    /**
     * What compiled files get for their prefix. They have room for 255 bytes, and a build's prefix is longer. Nobody can
     * ever put a file here, as they could under the placeholder.
     */
    static final String NOWHERE = "/dev/null/conda";

    private static final int FORMAT = 2;
    private static final int TAR_BLOCK = 512;

    private record Metadata(
            @SerializedName("conda_pkg_format_version") int format) {}

    private record Index(@Nullable String name, @Nullable String noarch) {}

    private record Paths(@Nullable List<Entry> paths) {}

    private record Entry(
            @SerializedName("_path") @Nullable String path,
            @SerializedName("prefix_placeholder") @Nullable String placeholder,
            @SerializedName("file_mode") @Nullable String mode) {}

    private final Path staging;
    private final Path files;
    private final Path about;

    private CondaPackage(Path staging) {
        this.staging = staging;
        this.files = staging.resolve("files");
        this.about = staging.resolve("about");
    }

    /**
     * Adds the package's files to {@code folder}, as they must be in order to work from {@code prefix}.
     *
     * @throws SourceException if it is no such file, or one that only a conda client can install
     */
    static void unpack(Path archive, Path folder, String prefix) throws IOException {
        Path staging = AtomicFiles.temporarySibling(folder);
        try {
            CondaPackage conda = new CondaPackage(staging);
            conda.open(archive);
            conda.replacePlaceholders(prefix);
            conda.moveTo(folder);
        } finally {
            FileTrees.delete(staging);
        }
    }

    private void open(Path archive) throws IOException {
        Path parts = staging.resolve("parts");
        SourceArchive.unpackWhole(archive, parts);
        int format = read(parts, "metadata.json", Metadata.class).format();
        if (format > FORMAT) {
            throw new SourceException(
                    "it has conda's format " + format + ", and this plugin reads up to " + FORMAT + ".");
        }
        SourceArchive.unpackWhole(part(parts, "info-"), about);
        Path content = part(parts, "pkg-");
        if (isEmptyTar(content)) {
            Files.createDirectory(files);
        } else {
            SourceArchive.unpackWhole(content, files);
        }
    }

    /** Some packages only name others. */
    private static boolean isEmptyTar(Path tar) throws IOException {
        try (InputStream in = Compression.open(tar)) {
            return Arrays.equals(in.readNBytes(TAR_BLOCK), new byte[TAR_BLOCK]);
        }
    }

    private static Path part(Path parts, String start) throws IOException {
        return FileTrees.children(parts).stream()
                .filter(file -> String.valueOf(file.getFileName()).startsWith(start))
                .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow(() -> malformed("it has no " + start + "*.tar.zst"));
    }

    private void replacePlaceholders(String prefix) throws IOException {
        for (Entry entry : Optional.ofNullable(
                        read(about, "info/paths.json", Paths.class).paths())
                .orElse(List.of())) {
            String placeholder = entry.placeholder();
            if (placeholder != null && !placeholder.isEmpty()) {
                Path file = regularFile(files, String.valueOf(entry.path()));
                String before = Files.readString(file, ISO_8859_1);
                String after = "binary".equals(entry.mode())
                        ? inStrings(before, RawPaths.fromText(placeholder))
                        : before.replace(RawPaths.fromText(placeholder), RawPaths.fromText(prefix));
                AtomicFiles.write(file, copy -> {
                    Files.writeString(copy, after, ISO_8859_1);
                    Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(file));
                });
            }
        }
    }

    /** Each C string keeps its length, so that nothing after it moves. */
    private static String inStrings(String bytes, String placeholder) throws SourceException {
        if (placeholder.length() < NOWHERE.length()) {
            throw malformed("its placeholder " + placeholder + " is too short to be replaced");
        }
        return Pattern.compile(Pattern.quote(placeholder) + "[^\\x00]*+")
                .matcher(bytes)
                .replaceAll(string -> Matcher.quoteReplacement(StringUtils.rightPad(
                        string.group().replace(placeholder, NOWHERE),
                        string.group().length(),
                        '\0')));
    }

    private void moveTo(Path folder) throws IOException {
        Index index = read(about, "info/index.json", Index.class);
        String name = String.valueOf(index.name());
        if (!name.matches("\\w[\\w.+-]*")) {
            throw malformed("its name is \"" + name + "\"");
        }
        if ("python".equals(index.noarch())) {
            throw new SourceException(
                    "this is a Python package for any interpreter. Take its wheel or its source, with system = \"python\".");
        }
        // Whoever publishes these binaries must pass on their licences, which either tar may hold.
        Path licences = Files.createDirectories(staging.resolve("extra/share/licenses"));
        for (Path tar : List.of(about, files)) {
            Path found = tar.resolve("info/licenses");
            if (Files.isDirectory(found) && found.toRealPath().startsWith(tar.toRealPath())) {
                merge(found, licences.resolve(name));
            }
        }
        FileTrees.delete(files.resolve("info"));
        merge(files, folder);
        if (!FileTrees.isFree(licences)) {
            merge(staging.resolve("extra"), folder);
        }
    }

    /** A later package's file replaces an earlier one's, as under conda. No link is followed. */
    private static void merge(Path from, Path to) throws IOException {
        boolean isFolder = Files.isDirectory(from, NOFOLLOW_LINKS);
        if (Files.exists(to, NOFOLLOW_LINKS) && isFolder != Files.isDirectory(to, NOFOLLOW_LINKS)) {
            throw new SourceException(
                    to + " is a folder in only one of the packages that have it. Give this one another path.");
        }
        if (isFolder && Files.exists(to)) {
            for (Path child : FileTrees.children(from)) {
                merge(child, to.resolve(from.relativize(child)));
            }
        } else {
            Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static <T> T read(Path folder, String name, Class<T> type) throws IOException {
        try {
            return Optional.ofNullable(Json.GSON.fromJson(Files.readString(regularFile(folder, name)), type))
                    .orElseThrow(() -> malformed("its " + name + " is empty"));
        } catch (JsonParseException e) {
            throw malformed("its " + name + " cannot be read");
        }
    }

    private static Path regularFile(Path folder, String name) throws IOException {
        Path file = folder.resolve(RawPaths.of(RawPaths.fromText(name)));
        if (!Files.isRegularFile(file) || !file.toRealPath().startsWith(folder.toRealPath())) {
            throw malformed("it has no file " + name);
        }
        return file.toRealPath();
    }

    private static SourceException malformed(String why) {
        return new SourceException(
                "expected a .conda package, but " + why + ". Check the URL; older .tar.bz2 packages are not read.");
    }
}
