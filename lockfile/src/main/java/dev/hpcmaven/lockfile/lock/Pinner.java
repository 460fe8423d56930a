package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.descriptor.GitRef;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Looks at sources that the lock has no pin for yet. {@code label} names the package in messages. */
public interface Pinner {
    /** The SHA-256 of the file at these URLs. */
    String download(String label, List<String> urls) throws IOException;

    /** The verified file of a pin. Empty if this pinner looks at no files, and so cannot check another digest either. */
    default Optional<Path> file(String label, Pin.Download pin) throws IOException {
        return Optional.empty();
    }

    /** The tree that {@code ref} names now. */
    Pin.Git git(String label, String url, GitRef ref) throws IOException;
}
