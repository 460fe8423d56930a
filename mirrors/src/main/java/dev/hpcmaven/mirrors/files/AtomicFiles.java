package dev.hpcmaven.mirrors.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes files so that a reader, or the run after a crash, sees the old content or the new and never a part. */
public final class AtomicFiles {
    /** Produces a file at the path it is given. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path file) throws IOException;
    }

    private AtomicFiles() {}

    /** Replaces {@code target}, creating its folders. Permissions follow the user's umask. */
    public static void write(Path target, Content content) throws IOException {
        Path temporary = temporarySibling(target);
        try {
            content.writeTo(temporary);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    public static void writeString(Path target, String text) throws IOException {
        write(target, file -> Files.writeString(file, text));
    }

    /** An unused, hidden name that can be renamed to {@code target}. Creates the folder that holds both. */
    public static Path temporarySibling(Path target) throws IOException {
        Path folder = requireNonNull(target.toAbsolutePath().getParent());
        FileTrees.createDirectories(folder);
        return folder.resolve(".partial-" + UUID.randomUUID());
    }
}
