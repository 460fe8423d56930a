package dev.hpcmaven.lockfile.descriptor.internal;

import dev.hpcmaven.lockfile.StackException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** A file's digest, of the kind that its length tells. */
public record Checksum(String algorithm, String hex) {
    private static final Map<Integer, String> ALGORITHMS =
            Map.of(32, "MD5", 40, "SHA-1", 56, "SHA-224", 64, "SHA-256", 96, "SHA-384", 128, "SHA-512");

    /** Empty if the text is no digest. */
    public static Optional<Checksum> of(String text) {
        String hex = text.strip().toLowerCase(Locale.ROOT);
        return Optional.ofNullable(ALGORITHMS.get(hex.length()))
                .filter(any -> hex.matches("\\p{XDigit}+"))
                .map(algorithm -> new Checksum(algorithm, hex));
    }

    public static Checksum parse(String text) {
        return of(text).orElseThrow(() -> new StackException("expected an MD5, SHA-1 or SHA-2 digest in hexadecimal"
                + " digits, found \"" + text + "\" (" + text.strip().length() + " characters)."));
    }

    /** The key under which a descriptor gives it. */
    public String key() {
        return algorithm.equals("SHA-256") ? "sha256" : "checksum";
    }

    /** The digest of this kind that a file has. */
    public Checksum of(Path file) throws IOException {
        return new Checksum(algorithm, new DigestUtils(algorithm).digestAsHex(file));
    }

    public boolean isOf(byte[] bytes) {
        return new DigestUtils(algorithm).digestAsHex(bytes).equals(hex);
    }

    @Override
    public String toString() {
        return algorithm + " " + hex;
    }
}
