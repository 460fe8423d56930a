package dev.hpcmaven.lockfile.spec;

import dev.hpcmaven.lockfile.StackException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A package version, in Spack's order: {@code foo < 1.2rc1 < 1.2 < 1.2a < 1.2.0 < 1.10 < master < develop}.
 *
 * <p>Separators and leading zeros do not count, so {@code 1-02} equals {@code 1.2}; {@link #toString} keeps them.
 */
public final class Version implements Comparable<Version> {
    static final String SYNTAX = "[A-Za-z0-9][A-Za-z0-9_.-]{0,99}";

    private static final Pattern WHOLE = Pattern.compile(SYNTAX);
    private static final char SEPARATOR = '.';
    private static final Pattern PRERELEASE = Pattern.compile("(.*[0-9])[._-]?((?i:alpha|beta|rc)[._-]?[0-9]*)");
    private static final List<String> BRANCHES = List.of("stable", "trunk", "head", "master", "main", "develop");

    /** Words come before numbers, and branch names after them. */
    private record Part(int rank, BigInteger number, String word) implements Comparable<Part> {
        static Part of(String text) {
            if (Character.isDigit(text.charAt(0))) {
                return new Part(1, new BigInteger(text), "");
            }
            return new Part(BRANCHES.contains(text) ? 2 + BRANCHES.indexOf(text) : 0, BigInteger.ZERO, text);
        }

        @Override
        public int compareTo(Part other) {
            int order = rank == other.rank ? number.compareTo(other.number) : rank - other.rank;
            return order == 0 ? word.compareTo(other.word) : order;
        }
    }

    private final String text;
    private final Part[] release;
    private final Part[] prerelease;

    private Version(String text, String release, String prerelease) {
        this.text = text;
        this.release = partsOf(release);
        this.prerelease = partsOf(prerelease.toLowerCase(Locale.ROOT));
    }

    private static Part[] partsOf(String text) {
        List<String> words = split(text);
        Part[] parts = new Part[words.size()];
        Arrays.setAll(parts, i -> Part.of(words.get(i)));
        return parts;
    }

    public static Version parse(String text) {
        if (!WHOLE.matcher(text).matches()) {
            throw new StackException(
                    "\"" + text + "\" is not a version: use up to 100 letters, digits, dots, dashes and underscores.");
        }
        Version plain = new Version(text, text, "");
        for (Part part : plain.release) {
            if (!part.word().isEmpty()) {
                Matcher early = PRERELEASE.matcher(text);
                return early.matches() ? new Version(text, early.group(1), early.group(2)) : plain;
            }
        }
        return plain;
    }

    /** The runs of digits and of letters, as written. */
    public List<String> parts() {
        return split(text);
    }

    public boolean isPrerelease() {
        return prerelease.length > 0;
    }

    /** Whether the name is one like {@code master}, which stands for whatever is newest. */
    public boolean isBranchName() {
        return release[0].rank() > 1;
    }

    /** Whether this is {@code series} or a member of it, as 1.2.9 is of 1.2. */
    boolean startsWith(Version series) {
        int length = series.release.length;
        return series.isPrerelease()
                ? equals(series)
                : release.length >= length && Arrays.equals(release, 0, length, series.release, 0, length);
    }

    private static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= text.length(); i++) {
            if (i == text.length() || kind(text.charAt(i)) != kind(text.charAt(start))) {
                if (kind(text.charAt(start)) != SEPARATOR) {
                    parts.add(text.substring(start, i));
                }
                start = i;
            }
        }
        return parts;
    }

    private static char kind(char character) {
        return Character.isDigit(character) ? '0' : Character.isLetter(character) ? 'a' : SEPARATOR;
    }

    @Override
    public int compareTo(Version other) {
        int byRelease = Arrays.compare(release, other.release);
        if (byRelease != 0) {
            return byRelease;
        }
        return isPrerelease() == other.isPrerelease()
                ? Arrays.compare(prerelease, other.prerelease)
                : Boolean.compare(other.isPrerelease(), isPrerelease());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Version version && compareTo(version) == 0;
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(release);
    }

    @Override
    public String toString() {
        return text;
    }
}
