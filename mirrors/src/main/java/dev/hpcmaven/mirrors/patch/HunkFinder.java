package dev.hpcmaven.mirrors.patch;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds where a hunk belongs in a file, by GNU patch's rules. LF and CRLF count as the same ending. */
final class HunkFinder {
    private static final int LINES_TO_COMPARE = 50;

    private final List<String> file;
    private final List<String> expected;
    private final Hunk hunk;
    private final int guess;
    private final int settled;

    /**
     * @param file the lines, as {@link #comparable} gives them
     * @param offset how far the hunk before was from its stated place
     * @param settled how many lines the hunks before have used up
     */
    HunkFinder(List<String> file, Hunk hunk, int offset, int settled) {
        this.file = file;
        this.expected = comparable(hunk.expected());
        this.hunk = hunk;
        this.guess = hunk.oldIndex() + offset;
        this.settled = settled;
    }

    static List<String> comparable(List<String> lines) {
        return lines.stream()
                .map(line -> line.endsWith("\r\n") ? PatchText.chomp(line) + "\n" : line)
                .toList();
    }

    /** The index of the hunk's first line, when up to {@code fuzz} lines of context at each end may differ. */
    OptionalInt find(int fuzz) {
        if (expected.isEmpty()) {
            return OptionalInt.of(guess);
        }
        int leading = hunk.leadingContext();
        int trailing = hunk.trailingContext();
        // The shorter context counts as fuzzed already. Diff cuts it short only at an end of the file.
        int skipFirst = fuzz - Math.max(0, trailing - leading);
        int skipLast = fuzz - Math.max(0, leading - trailing);
        if (skipFirst < 0 && hunk.oldIndex() == 0) {
            return settled <= leading && matches(0, 0, skipLast) ? OptionalInt.of(0) : OptionalInt.empty();
        }
        skipFirst = Math.max(0, skipFirst);
        if (skipLast < 0) {
            int last = file.size() - expected.size();
            return last >= settled && matches(last, skipFirst, 0) ? OptionalInt.of(last) : OptionalInt.empty();
        }
        int last = file.size() - expected.size() + skipLast;
        int reach = Math.max(last - guess, guess - settled);
        for (int distance = Math.max(0, guess - last); distance <= reach; distance++) {
            if (matches(guess + distance, skipFirst, skipLast)) {
                return OptionalInt.of(guess + distance);
            }
            if (guess - distance >= settled && matches(guess - distance, skipFirst, skipLast)) {
                return OptionalInt.of(guess - distance);
            }
        }
        return OptionalInt.empty();
    }

    private boolean matches(int start, int skipFirst, int skipLast) {
        int end = expected.size() - skipLast;
        return start >= 0
                && start + end <= file.size()
                && file.subList(start + skipFirst, start + end).equals(expected.subList(skipFirst, end));
    }

    /** Says what differs at the place that comes closest. */
    String mismatch() {
        int start = Math.max(0, Math.min(guess, file.size()));
        int best = likeness(start);
        for (int other = 0; other < file.size(); other++) {
            int likeness = likeness(other);
            if (likeness > best || (likeness == best && Math.abs(other - guess) < Math.abs(start - guess))) {
                best = likeness;
                start = other;
            }
        }
        for (int i = 0; i < expected.size(); i++) {
            if (!agrees(start, i)) {
                String found = start + i < file.size() ? show(file.get(start + i)) : "the end of the file";
                return "at line " + (start + i + 1) + ".\n  expected: " + show(expected.get(i)) + "\n  found:    "
                        + found;
            }
        }
        return "at line " + (start + 1) + ": its lines are there, but it overlaps the hunk before, or its short"
                + " context ties it to an end of the file.";
    }

    private int likeness(int start) {
        return (int) IntStream.range(0, Math.min(expected.size(), LINES_TO_COMPARE))
                .filter(i -> agrees(start, i))
                .count();
    }

    private boolean agrees(int start, int line) {
        return start + line < file.size() && file.get(start + line).equals(expected.get(line));
    }

    private static String show(String line) {
        return PatchText.show(line) + (line.endsWith("\n") ? "" : " with no newline");
    }
}
