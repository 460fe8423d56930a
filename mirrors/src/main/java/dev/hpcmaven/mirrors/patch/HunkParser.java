package dev.hpcmaven.mirrors.patch;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.patch.Hunk.Line;
import dev.hpcmaven.mirrors.patch.Hunk.Role;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads unified and context hunks into one form. */
final class HunkParser {
    private static final String RANGE = "(\\d{1,9})(?:,(\\d{1,9}))?";
    private static final Pattern UNIFIED = Pattern.compile("@@ -" + RANGE + " ?\\+" + RANGE + " ?@");
    private static final Pattern OLD_RANGE = Pattern.compile("\\*\\*\\* " + RANGE + "( \\*+)?\\s*$");
    private static final Pattern NEW_RANGE = Pattern.compile("--- " + RANGE + "( -+)?\\s*$");
    /** Editors trim blank lines from the end of a file; GNU patch assumes up to this many. */
    private static final int TRIMMED_LINES = 3;

    private final PatchText text;

    HunkParser(PatchText text) {
        this.text = text;
    }

    boolean atHunk() {
        return text.peek().startsWith("@@ -")
                || (text.peek().startsWith("********")
                        && OLD_RANGE.matcher(text.peek(1)).lookingAt());
    }

    /** The hunks that follow one another from here. */
    List<Hunk> hunks() throws SourceException {
        List<Hunk> hunks = new ArrayList<>();
        while (atHunk()) {
            hunks.add(text.peek().startsWith("@@") ? unified() : context());
        }
        return hunks;
    }

    private Hunk unified() throws SourceException {
        int start = text.number();
        Matcher ranges = take(UNIFIED, "a hunk header such as \"@@ -1,3 +1,4 @@\"");
        int oldLeft = number(ranges, 2, 1);
        int newLeft = number(ranges, 4, 1);
        int oldIndex = index(number(ranges, 1, 0), oldLeft);
        int newIndex = index(number(ranges, 3, 0), newLeft);
        List<Line> lines = new ArrayList<>();
        while (oldLeft > 0 || newLeft > 0) {
            String next = text.peek();
            // Mail programs and editors drop the space before an empty line or a tab.
            boolean bare = next.isEmpty() || next.startsWith("\t");
            Role role = next.startsWith("+") ? Role.ADDED : next.startsWith("-") ? Role.REMOVED : Role.CONTEXT;
            if ((role == Role.CONTEXT && !bare && !next.startsWith(" "))
                    || (role != Role.ADDED && oldLeft == 0)
                    || (role != Role.REMOVED && newLeft == 0)
                    || (text.atEnd() && (oldLeft != newLeft || oldLeft > TRIMMED_LINES))) {
                throw text.unexpected(
                        oldLeft + " more old and " + newLeft + " more new lines of the hunk at line " + start);
            }
            lines.add(new Line(role, text.atEnd() ? "\n" : text.body(bare ? 0 : 1)));
            oldLeft -= role == Role.ADDED ? 0 : 1;
            newLeft -= role == Role.REMOVED ? 0 : 1;
        }
        return hunk(oldIndex, newIndex, lines, start);
    }

    /** A context hunk lists the old lines and then the new, and leaves out a list that has no change. */
    private Hunk context() throws SourceException {
        int start = text.number();
        text.header();
        Matcher oldRange = take(OLD_RANGE, "a range such as \"*** 1,3 ****\"");
        boolean hasOld = !NEW_RANGE.matcher(text.peek()).lookingAt();
        List<Line> before = hasOld ? side(length(oldRange), "-!", Role.REMOVED) : List.of();
        Matcher newRange = take(NEW_RANGE, "a range such as \"--- 1,4 ----\"");
        long kept = contextOf(before).size();
        boolean hasNew = text.peek().startsWith("! ")
                || text.peek().startsWith("+ ")
                || (length(newRange) > kept && (kept > 0 || newRange.group(2) != null));
        List<Line> after = hasNew ? side(length(newRange), "+!", Role.ADDED) : contextOf(before);
        if (!hasOld) {
            before = contextOf(after);
        }
        if (contextOf(before).size() != contextOf(after).size()) {
            throw text.unexpected("the same context in both halves of the hunk at line " + start);
        }

        List<Line> lines = new ArrayList<>();
        Iterator<Line> added = after.iterator();
        for (Line line : before) {
            while (line.role() == Role.CONTEXT) {
                Line next = added.next();
                if (next.role() == Role.CONTEXT) {
                    break;
                }
                lines.add(next);
            }
            lines.add(line);
        }
        added.forEachRemaining(lines::add);
        int oldIndex = index(number(oldRange, 1, 0), before.size());
        return hunk(oldIndex, index(number(newRange, 1, 0), after.size()), lines, start);
    }

    private List<Line> side(int length, String markers, Role change) throws SourceException {
        List<Line> lines = new ArrayList<>();
        while (lines.size() < length) {
            String next = text.peek();
            boolean changed = !next.isEmpty() && markers.indexOf(next.charAt(0)) >= 0;
            boolean bare = next.isEmpty() || next.startsWith("\t");
            int left = length - lines.size();
            if (!(changed || bare || next.startsWith(" ")) || (text.atEnd() && left > TRIMMED_LINES)) {
                throw text.unexpected(left + " more lines of the hunk");
            }
            lines.add(new Line(changed ? change : Role.CONTEXT, text.atEnd() ? "\n" : text.body(bare ? 0 : 2)));
        }
        return lines;
    }

    private Hunk hunk(int oldIndex, int newIndex, List<Line> lines, int start) throws SourceException {
        if (contextOf(lines).size() == lines.size()) {
            throw text.unexpected("an added or removed line in the hunk at line " + start);
        }
        return new Hunk(oldIndex, newIndex, lines, start);
    }

    private Matcher take(Pattern header, String expected) throws SourceException {
        Matcher matcher = header.matcher(text.peek());
        if (!matcher.lookingAt()) {
            throw text.unexpected(expected);
        }
        text.header();
        return matcher;
    }

    private static List<Line> contextOf(List<Line> lines) {
        return lines.stream().filter(line -> line.role() == Role.CONTEXT).toList();
    }

    private static int length(Matcher range) {
        int first = number(range, 1, 0);
        return first == 0 ? 0 : number(range, 2, first) - first + 1;
    }

    /** An empty range is named by the line before it. */
    private static int index(int firstLine, int length) {
        return length == 0 ? firstLine : Math.max(0, firstLine - 1);
    }

    private static int number(Matcher matcher, int group, int otherwise) {
        return matcher.group(group) == null ? otherwise : Integer.parseInt(matcher.group(group));
    }
}
