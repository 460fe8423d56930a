package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.descriptor.GitRef;
import java.io.IOException;
import java.util.List;

/** Looks at sources that the lock has no pin for yet. {@code label} names the package in messages. */
public interface Pinner {
    /** The SHA-256 of the file at these URLs. */
    String download(String label, List<String> urls) throws IOException;

    /** The tree that {@code ref} names now. */
    Pin.Git git(String label, String url, GitRef ref) throws IOException;
}
