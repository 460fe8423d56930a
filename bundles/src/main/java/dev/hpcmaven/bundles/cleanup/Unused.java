package dev.hpcmaven.bundles.cleanup;

import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Something that no module tree uses.
 *
 * @param spared why it stays nevertheless; empty if it may go
 */
record Unused(Kind kind, Path path, long bytes, Optional<String> spared) {
    /** What it is. */
    enum Kind {
        PACKAGE,
        EXTERNAL,
        WORK,
        SOURCE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Unused of(Kind kind, Path path, Optional<String> spared) throws IOException {
        Map<Object, Long> sizes = new HashMap<>();
        Files.walkFileTree(path, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                // By inode, so that hard links count once.
                sizes.put(attributes.fileKey(), attributes.size());
                return FileVisitResult.CONTINUE;
            }

            /** A failed build may have left folders that cannot be read. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        return new Unused(
                kind, path, sizes.values().stream().mapToLong(Long::longValue).sum(), spared);
    }

    /** A package goes out of sight first, or an interrupted removal would leave one that counts as installed. */
    void remove() throws IOException {
        FileTrees.delete(
                kind == Kind.PACKAGE
                        ? Files.move(path, AtomicFiles.temporarySibling(path), StandardCopyOption.ATOMIC_MOVE)
                        : path);
    }
}
