package dev.hpcmaven.bundles.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A path in a step, where {@code *} matches within a name and {@code **} across folders. */
record FilePattern(Path source, String text) {
    boolean hasWildcard() {
        return text.contains("*");
    }

    /** The folder before the first wildcard, or the path itself. */
    private Path start() {
        return source.resolve(RawPaths.of(RawPaths.fromText(text.replaceFirst("[^/]*\\*.*", ""))))
                .normalize();
    }

    /** What exists of it, in order. A link that leads nowhere exists too. */
    List<Path> matches() throws IOException {
        Path start = start();
        if (!hasWildcard()) {
            return Files.exists(start, NOFOLLOW_LINKS) ? List.of(start) : List.of();
        } else if (!Files.exists(start)) {
            return List.of();
        }
        String glob =
                text.substring(text.lastIndexOf('/', text.indexOf('*')) + 1).replaceAll("[\\[\\]{}?\\\\]", "\\\\$0");
        PathMatcher matcher = start.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
        Path real = start.toRealPath();
        try (Stream<Path> files = Files.walk(real, glob.contains("**") ? Integer.MAX_VALUE : glob.split("/").length)) {
            return files.skip(1)
                    .filter(file -> matcher.matches(real.relativize(file)))
                    .sorted()
                    .toList();
        }
    }

    /** The matches of this type, each from the first name with a wildcard on, or else by its last name. */
    List<String> names(Optional<Step.FileType> type) throws IOException {
        List<String> names = new ArrayList<>();
        for (Path file : matches()) {
            if (type.map(it -> is(file, it)).orElse(true)) {
                Path name = hasWildcard() ? start().toRealPath().relativize(file) : file.getFileName();
                names.add(name == null ? "" : RawPaths.toText(RawPaths.name(name)));
            }
        }
        return names;
    }

    private static boolean is(Path file, Step.FileType type) {
        return switch (type) {
            case FILE -> Files.isRegularFile(file);
            case DIRECTORY -> Files.isDirectory(file);
            case LINK -> Files.isSymbolicLink(file);
        };
    }
}
