package dev.hpcmaven.mirrors.patch;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the names in a diff's header into the file that GNU patch would take. */
final class FileChooser {
    private static final int PATH_MAX = 4096;
    private static final Comparator<String> SIMPLEST = Comparator.<String>comparingInt(
                    name -> parts(name).size())
            .thenComparingInt(name -> name.length() - name.lastIndexOf('/'))
            .thenComparingInt(String::length);

    private final PendingTree tree;
    private final int strip;

    FileChooser(PendingTree tree, int strip) {
        this.tree = tree;
        this.strip = strip;
    }

    /** The simplest of the names that exists. */
    Optional<Path> existing(List<String> names) throws IOException {
        for (String name : usable(names, strip)) {
            Path path = tree.locate(name);
            if (tree.has(path)) {
                return Optional.of(path);
            }
        }
        return Optional.empty();
    }

    /** The name for a new file: the simplest of those that need the fewest new folders. */
    Path fresh(List<String> names) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (String name : usable(names, strip)) {
            paths.add(tree.locate(name));
        }
        if (paths.isEmpty()) {
            throw missing(names, "");
        }
        return Collections.min(paths, Comparator.comparingInt(FileChooser::missingParts));
    }

    /** Explains why no name led to a file; {@code advice} is for when no other strip would. */
    SourceException missing(List<String> names, String advice) throws IOException {
        List<String> tried = usable(names, strip);
        String problem = tried.isEmpty()
                ? "with strip = " + strip + ", " + show(names) + " names no file inside the source folder."
                : "there is no file " + show(tried) + " (with strip = " + strip + ").";
        int deepest = names.stream().mapToInt(name -> parts(name).size()).max().orElse(0);
        for (int other = 0; other < Math.min(deepest, PATH_MAX); other++) {
            Optional<Path> found = new FileChooser(tree, other).existing(names);
            if (found.isPresent()) {
                return new SourceException(
                        problem + " There is " + tree.show(found.get()) + ", so try strip = " + other + ".");
            }
        }
        return new SourceException((problem + " " + advice).strip());
    }

    /** The stripped names, simplest first, without those that are absolute or contain {@code ..}. */
    private static List<String> usable(List<String> names, int strip) {
        return names.stream()
                .filter(name -> name.length() < PATH_MAX && !name.contains("\0"))
                .map(FileChooser::parts)
                .filter(parts -> parts.size() > strip)
                .map(parts -> parts.subList(strip, parts.size()))
                .filter(parts -> !parts.contains("") && !parts.contains(".."))
                .filter(parts -> !parts.get(parts.size() - 1).equals("."))
                .map(parts -> String.join("/", parts))
                .sorted(SIMPLEST)
                .toList();
    }

    private static List<String> parts(String name) {
        return List.of(name.split("/+", -1));
    }

    private static int missingParts(@Nullable Path path) {
        return path == null || Files.isDirectory(path) ? 0 : 1 + missingParts(path.getParent());
    }

    private static String show(List<String> names) {
        return names.stream().distinct().map(RawPaths::toText).collect(joining(" or "));
    }
}
