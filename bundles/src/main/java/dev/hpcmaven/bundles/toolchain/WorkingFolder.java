package dev.hpcmaven.bundles.toolchain;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A developer's folder that stands in for a package's source, as it was when the run began.
 *
 * @param stamps the size and time of each file and link, by its raw name in the folder
 */
public record WorkingFolder(Path path, SortedMap<String, String> stamps) {
    /** Looks at every file, except those under {@code .git}. */
    public static WorkingFolder read(Path folder) throws IOException {
        Path path = folder.toRealPath();
        SortedMap<String, String> stamps = new TreeMap<>();
        Deque<Path> pending = new ArrayDeque<>(FileTrees.children(path));
        while (!pending.isEmpty()) {
            Path file = pending.pop();
            if (file.endsWith(".git")) {
                continue;
            }
            if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
                pending.addAll(FileTrees.children(file));
            }
            stamps.put(RawPaths.name(path.relativize(file)), stamp(file));
        }
        return new WorkingFolder(path, stamps);
    }

    /** Changes when the file does. A folder's never does, and that of a missing file is empty. */
    public static String stamp(Path file) throws IOException {
        if (!Files.exists(file, NOFOLLOW_LINKS)) {
            return "";
        }
        return Files.isDirectory(file, NOFOLLOW_LINKS)
                ? "folder"
                : new TreeMap<>(Files.readAttributes(file, "unix:mode,size,lastModifiedTime,ino", NOFOLLOW_LINKS))
                        .values()
                        .toString();
    }

    String digest() {
        Fingerprint digest = new Fingerprint();
        stamps.forEach((file, stamp) -> digest.add("file", file, stamp));
        return digest.finish();
    }
}
