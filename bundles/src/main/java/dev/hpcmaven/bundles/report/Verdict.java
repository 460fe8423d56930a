package dev.hpcmaven.bundles.report;

import java.util.Locale;

/** The outcome of auditing one package. */
public enum Verdict {
    /** The rebuild gave the published bundle, bit for bit. */
    IDENTICAL,
    DIFFERS,
    /** The bytes differ, and so does the machine. */
    TOOLCHAIN_DIFFERS,
    /** The bundle was built under another version of the build rules. */
    RULES_DIFFER,
    /** A link in the chain of evidence does not hold. */
    UNVERIFIED,
    SOURCE_UNAVAILABLE,
    BUILD_FAILED,
    /** The chain holds, and the user asked for no rebuild. */
    NOT_REBUILT;

    /** As reports spell it, such as {@code toolchain-differs}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
