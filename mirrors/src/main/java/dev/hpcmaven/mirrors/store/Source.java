package dev.hpcmaven.mirrors.store;

import java.util.Locale;

/**
 * Pinned content.
 *
 * @param label names it in messages, as in {@code zlib 1.3.1}
 * @param sha256 64 hex digits, kept in lower case
 */
public record Source(String label, String sha256, Origin origin) {
    public Source {
        if (!sha256.matches("\\p{XDigit}{64}")) {
            throw new IllegalArgumentException(label + ": expected a sha256 of 64 hex digits, found '" + sha256 + "'");
        }
        sha256 = sha256.toLowerCase(Locale.ROOT);
    }
}
