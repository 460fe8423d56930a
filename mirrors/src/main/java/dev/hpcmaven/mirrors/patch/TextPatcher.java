package dev.hpcmaven.mirrors.patch;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.patch.Hunk.Line;
import dev.hpcmaven.mirrors.patch.Hunk.Role;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Applies one file's hunks, in order, to its content. */
final class TextPatcher {
    static final String APPLIED = "The patch seems to be applied already, or reversed;"
            + " if this version has the change, narrow the patch's `when`.";
    private static final int MAX_FUZZ = 2;

    private final String name;
    private final List<String> lines;
    private final List<String> comparable;
    private final Consumer<String> notes;
    private final StringBuilder result = new StringBuilder();
    /** How many of the old lines have been copied or dropped. */
    private int settled;

    private int offset;
    private int growth;

    private TextPatcher(String name, String content, Consumer<String> notes) {
        this.name = name;
        this.lines = PatchText.split(content);
        this.comparable = HunkFinder.comparable(lines);
        this.notes = notes;
    }

    /** The new content. Each hunk that was not exactly at its stated place is told to {@code notes}. */
    static String apply(String name, String content, List<Hunk> hunks, Consumer<String> notes) throws SourceException {
        TextPatcher patcher = new TextPatcher(name, content, notes);
        for (int i = 0; i < hunks.size(); i++) {
            patcher.place(hunks.get(i), i + 1);
        }
        patcher.copyUpTo(patcher.lines.size());
        return patcher.result.toString();
    }

    private void place(Hunk hunk, int number) throws SourceException {
        HunkFinder forward = new HunkFinder(comparable, hunk, offset, settled);
        HunkFinder backward = new HunkFinder(comparable, hunk.reversed(), offset, settled);
        int maxFuzz = Math.min(MAX_FUZZ, Math.max(hunk.leadingContext(), hunk.trailingContext()));
        boolean applied = false;
        // More fuzz could apply a patch a second time, so the first hunk is tried in reverse before each step.
        for (int fuzz = 0; fuzz <= maxFuzz && !(applied && number == 1); fuzz++) {
            OptionalInt start = forward.find(fuzz);
            if (start.isPresent() && start.getAsInt() + hunk.leadingContext() < settled) {
                break;
            }
            if (start.isPresent()) {
                offset = start.getAsInt() - hunk.oldIndex();
                note(number, start.getAsInt(), fuzz);
                replace(hunk, start.getAsInt());
                return;
            }
            applied |=
                    !hunk.reversed().expected().isEmpty() && backward.find(fuzz).isPresent();
        }
        throw new SourceException("hunk " + number + " (line " + hunk.patchLine() + " of the patch) does not fit "
                + name + " " + forward.mismatch() + "\n"
                + (applied ? APPLIED : "Make the patch again for this version, or narrow its `when`."));
    }

    private void note(int number, int start, int fuzz) {
        if (offset != 0 || fuzz != 0) {
            notes.accept("patching " + name + ": hunk " + number + " at line " + (start + growth + 1)
                    + (offset == 0 ? "" : ", offset " + offset) + (fuzz == 0 ? "" : ", fuzz " + fuzz));
        }
    }

    /** Context comes from the file, since fuzz lets it differ from the hunk's. */
    private void replace(Hunk hunk, int start) {
        Optional<String> ending = otherEnding(hunk.expected(), start);
        int at = start;
        for (Line line : hunk.lines()) {
            if (line.role() == Role.CONTEXT) {
                at++;
                continue;
            }
            copyUpTo(at);
            if (line.role() == Role.REMOVED) {
                settled = ++at;
                growth--;
            } else {
                String text = line.text();
                append(ending.isPresent() && text.endsWith("\n") ? PatchText.chomp(text) + ending.get() : text);
                growth++;
            }
        }
    }

    /** The file's line ending here, if the hunk has another. */
    private Optional<String> otherEnding(List<String> expected, int start) {
        for (int i = 0; i < expected.size() && start + i < lines.size(); i++) {
            String line = lines.get(start + i);
            String wanted = expected.get(i);
            if (!line.equals(wanted) && HunkFinder.comparable(List.of(wanted)).contains(comparable.get(start + i))) {
                return Optional.of(line.endsWith("\r\n") ? "\r\n" : "\n");
            }
        }
        return Optional.empty();
    }

    private void copyUpTo(int end) {
        while (settled < Math.min(end, lines.size())) {
            append(lines.get(settled++));
        }
    }

    private void append(String line) {
        if (!result.isEmpty() && result.charAt(result.length() - 1) != '\n') {
            result.append('\n');
        }
        result.append(line);
    }
}
