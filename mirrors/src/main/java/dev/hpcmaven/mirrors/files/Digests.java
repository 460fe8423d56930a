package dev.hpcmaven.mirrors.files;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/** The digest by which sources and bundles are known. */
public final class Digests {
    private Digests() {}

    /** A file's SHA-256, in lower-case hex. */
    public static String sha256(Path file) throws IOException {
        return new DigestUtils("SHA-256").digestAsHex(file);
    }
}
