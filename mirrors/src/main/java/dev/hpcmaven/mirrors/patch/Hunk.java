package dev.hpcmaven.mirrors.patch;

import java.util.List;

/**
 * One run of changes with its context.
 *
 * @param oldIndex how many lines of the old file come before it
 * @param newIndex the same for the new file
 * @param patchLine where it begins in the patch file
 */
record Hunk(int oldIndex, int newIndex, List<Line> lines, int patchLine) {
    enum Role {
        CONTEXT,
        REMOVED,
        ADDED
    }

    /** The text includes the line's ending, if it has one. */
    record Line(Role role, String text) {
        Line reversed() {
            return role == Role.CONTEXT ? this : new Line(role == Role.ADDED ? Role.REMOVED : Role.ADDED, text);
        }
    }

    /** The lines that the old file must have. */
    List<String> expected() {
        return lines.stream()
                .filter(l -> l.role() != Role.ADDED)
                .map(Line::text)
                .toList();
    }

    int leadingContext() {
        return (int) lines.stream().takeWhile(l -> l.role() == Role.CONTEXT).count();
    }

    int trailingContext() {
        int count = 0;
        while (count < lines.size() && lines.get(lines.size() - 1 - count).role() == Role.CONTEXT) {
            count++;
        }
        return count;
    }

    boolean startsFromNothing() {
        return oldIndex == 0 && expected().isEmpty();
    }

    Hunk reversed() {
        return new Hunk(newIndex, oldIndex, lines.stream().map(Line::reversed).toList(), patchLine);
    }
}
