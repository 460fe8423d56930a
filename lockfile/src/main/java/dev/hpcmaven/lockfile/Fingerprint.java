package dev.hpcmaven.lockfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The SHA-256 of a sequence of labelled values, framed so that no two sequences share an encoding.
 *
 * <p>Node hashes and build ids are stored by users. Add a new field only when it differs from its default, so that
 * existing ones keep their value.
 */
public final class Fingerprint {
    private static final int SHORT_DIGITS = 12;

    private final MessageDigest digest = DigestUtils.getSha256Digest();

    /** The form in which a digest is shown and named. */
    public static String abbreviate(String digest) {
        return digest.substring(0, SHORT_DIGITS);
    }

    public Fingerprint add(String label, String... values) {
        digest.update((label + " " + values.length + "\n").getBytes(UTF_8));
        for (String value : values) {
            byte[] bytes = value.getBytes(UTF_8);
            digest.update((bytes.length + ":").getBytes(UTF_8));
            digest.update(bytes);
        }
        return this;
    }

    public String finish() {
        return HexFormat.of().formatHex(digest.digest());
    }
}
