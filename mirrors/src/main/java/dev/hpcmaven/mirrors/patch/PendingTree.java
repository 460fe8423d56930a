package dev.hpcmaven.mirrors.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A folder as it will be once the patch is written. Reads the disk and changes nothing on it. */
final class PendingTree {
    private static final long MAX_BYTES = 256L << 20;
    private static final int MAX_LINKS = 40;

    /** A file, or a symlink with its target as content. */
    record Item(String content, int mode, boolean link) {}

    private final Path root;
    private final Map<Path, Optional<Item>> changes = new LinkedHashMap<>();
    private long bytesRead;

    PendingTree(Path root) {
        this.root = root;
    }

    /** The path for a relative raw name. Links to folders are followed as long as they stay inside. */
    Path locate(String name) throws IOException {
        Deque<String> parts = new ArrayDeque<>(List.of(name.split("/+")));
        Path path = root;
        int links = 0;
        while (!parts.isEmpty()) {
            String part = parts.pop();
            path = path.resolve(RawPaths.of(part)).normalize();
            String target = parts.isEmpty() ? "" : linkTarget(path);
            if (!path.startsWith(root) || target.startsWith("/") || links > MAX_LINKS) {
                throw new SourceException(
                        RawPaths.toText(name) + " is behind a link that does not stay inside the source folder.");
            }
            if (!target.isEmpty()) {
                links++;
                path = requireNonNull(path.getParent());
                String[] steps = target.split("/+");
                for (int i = steps.length - 1; i >= 0; i--) {
                    parts.push(steps[i]);
                }
            }
        }
        return path;
    }

    /** Whether a file or link is there. */
    boolean has(Path path) {
        Optional<Item> changed = changes.get(path);
        return changed != null ? changed.isPresent() : Files.isSymbolicLink(path) || Files.isRegularFile(path);
    }

    Optional<Item> read(Path path) throws IOException {
        if (changes.containsKey(path) || !has(path)) {
            return changes.getOrDefault(path, Optional.empty());
        }
        if (Files.isSymbolicLink(path)) {
            return Optional.of(new Item(linkTarget(path), 0, true));
        }
        bytesRead += Files.size(path);
        if (bytesRead > MAX_BYTES) {
            throw new SourceException(
                    "with " + show(path) + ", its files are over the limit of " + (MAX_BYTES >> 20) + " MB.");
        }
        int mode = (Integer) Files.getAttribute(path, "unix:mode") & 0777;
        return Optional.of(new Item(Files.readString(path, ISO_8859_1), mode, false));
    }

    void put(Path path, Item item) {
        changes.put(path, Optional.of(item));
    }

    void remove(Path path) {
        changes.put(path, Optional.empty());
    }

    /** What each changed path will hold; empty for one that goes. */
    Map<Path, Optional<Item>> changes() {
        return Collections.unmodifiableMap(changes);
    }

    /** A path as the user knows it. */
    String show(Path path) {
        return RawPaths.toText(RawPaths.name(root.relativize(path)));
    }

    private String linkTarget(Path path) throws IOException {
        Optional<Item> changed = changes.get(path);
        if (changed != null) {
            return changed.filter(Item::link).map(Item::content).orElse("");
        }
        return Files.isSymbolicLink(path) ? RawPaths.name(Files.readSymbolicLink(path)) : "";
    }
}
