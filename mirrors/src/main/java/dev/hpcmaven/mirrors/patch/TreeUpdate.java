package dev.hpcmaven.mirrors.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import dev.hpcmaven.mirrors.patch.PendingTree.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Writes the changes of a {@link PendingTree}, and takes them all back if one cannot be made. */
final class TreeUpdate {
    private static final int OWNER_WRITE = 0200;

    @FunctionalInterface
    private interface Undo {
        void run() throws IOException;
    }

    private final Path root;
    private final PendingTree tree;
    private final Path backups;
    private final Deque<Undo> undos = new ArrayDeque<>();
    private final Map<Path, Integer> readOnlyFolders = new HashMap<>();

    TreeUpdate(Path root, PendingTree tree) {
        this.root = root;
        this.tree = tree;
        this.backups = root.resolve(".partial-" + UUID.randomUUID());
    }

    void write() throws IOException {
        makeWritable(root);
        try {
            Files.createDirectory(backups);
            undos.push(() -> Files.delete(backups));
            change();
        } catch (IOException | RuntimeException e) {
            while (!undos.isEmpty()) {
                undos.pop().run();
            }
            restoreModes();
            throw e;
        }
        FileTrees.delete(backups);
        restoreModes();
    }

    private void change() throws IOException {
        // One time for all, so that make sees no patched file as older than another.
        FileTime now = Files.getLastModifiedTime(backups);
        for (Map.Entry<Path, Optional<Item>> change : tree.changes().entrySet()) {
            Path path = change.getKey();
            if (isRealFolder(parent(path)) && Files.exists(path, NOFOLLOW_LINKS) && !isRealFolder(path)) {
                setAside(path);
                if (change.getValue().isEmpty()) {
                    removeEmptyFolders(parent(path));
                }
            }
        }
        for (Map.Entry<Path, Optional<Item>> change : tree.changes().entrySet()) {
            if (change.getValue().isPresent()) {
                create(change.getKey(), change.getValue().get(), now);
            }
        }
    }

    /** Moving a file away, rather than rewriting it, also leaves its hard links alone. */
    private void setAside(Path path) throws IOException {
        makeWritable(parent(path));
        makeWritable(path);
        Path backup = Files.move(path, backups.resolve(Integer.toString(undos.size())));
        undos.push(() -> Files.move(backup, path));
    }

    private void removeEmptyFolders(Path folder) throws IOException {
        if (!folder.equals(root) && FileTrees.children(folder).isEmpty()) {
            setAside(folder);
            removeEmptyFolders(parent(folder));
        }
    }

    private void create(Path path, Item item, FileTime now) throws IOException {
        createFolder(parent(path));
        if (Files.exists(path, NOFOLLOW_LINKS)) {
            throw new SourceException("it makes the file " + tree.show(path) + ", where a folder is.");
        }
        if (item.link()) {
            Files.createSymbolicLink(path, RawPaths.of(item.content()));
            undos.push(() -> Files.delete(path));
            return;
        }
        undos.push(() -> Files.deleteIfExists(path));
        Files.writeString(path, item.content(), ISO_8859_1, StandardOpenOption.CREATE_NEW);
        Files.setLastModifiedTime(path, now);
        Files.setAttribute(path, "unix:mode", item.mode());
    }

    private void createFolder(Path folder) throws IOException {
        if (!isRealFolder(folder)) {
            createFolder(parent(folder));
            if (Files.exists(folder, NOFOLLOW_LINKS)) {
                throw new SourceException("it needs the folder " + tree.show(folder) + ", where a file or link is.");
            }
            Files.createDirectory(folder);
            undos.push(() -> Files.delete(folder));
            Files.setAttribute(folder, "unix:mode", 0755);
        }
        makeWritable(folder);
    }

    /** Whether the path is a folder that is reached through no link. */
    private boolean isRealFolder(Path path) {
        return path.equals(root) || (isRealFolder(parent(path)) && Files.isDirectory(path, NOFOLLOW_LINKS));
    }

    /** Some releases ship their folders read-only. */
    private void makeWritable(Path path) throws IOException {
        int mode = (Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & 07777;
        if ((mode & OWNER_WRITE) == 0 && isRealFolder(path)) {
            Files.setAttribute(path, "unix:mode", mode | OWNER_WRITE);
            readOnlyFolders.put(path, mode);
        }
    }

    private void restoreModes() throws IOException {
        for (Map.Entry<Path, Integer> folder : readOnlyFolders.entrySet()) {
            if (isRealFolder(folder.getKey())) {
                Files.setAttribute(folder.getKey(), "unix:mode", folder.getValue());
            }
        }
    }

    private static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }
}
