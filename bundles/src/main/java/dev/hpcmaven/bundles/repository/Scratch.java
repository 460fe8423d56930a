package dev.hpcmaven.bundles.repository;

import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;

/** A folder for files on their way into a repository, made when first needed and removed on closing. */
public final class Scratch implements Closeable {
    private final Path folder;

    public Scratch(Path work) {
        this.folder = work.resolve("transfer-" + UUID.randomUUID());
    }

    /** A new, empty folder. */
    public Path newFolder() throws IOException {
        return FileTrees.createDirectories(folder.resolve(UUID.randomUUID().toString()));
    }

    /** An unused path with the name that this file has in a repository. */
    public Path newFile(Coordinates file) throws IOException {
        return newFolder().resolve(file.fileName());
    }

    @Override
    public void close() throws IOException {
        FileTrees.delete(folder);
    }
}
