package dev.hpcmaven.bundles.repository;

import dev.hpcmaven.bundles.process.TemporaryFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Room for files on their way to or from a repository, made when first needed and emptied on closing. */
public final class Scratch implements Closeable {
    private final Path work;
    private @Nullable TemporaryFolder folder;

    public Scratch(Path work) {
        this.work = work;
    }

    /** A new, empty folder. */
    public synchronized Path newFolder() throws IOException {
        if (folder == null) {
            folder = new TemporaryFolder(work, "transfer");
        }
        return Files.createDirectory(folder.path().resolve(UUID.randomUUID().toString()));
    }

    /** An unused path with the name that this file has in a repository. */
    public Path newFile(Coordinates file) throws IOException {
        return newFolder().resolve(file.fileName());
    }

    @Override
    public synchronized void close() throws IOException {
        if (folder != null) {
            folder.close();
            folder = null;
        }
    }
}
