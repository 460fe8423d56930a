package dev.hpcmaven.mirrors.patch;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.patch.FileDiff.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the diffs in a patch file and passes over the text around them. */
final class PatchParser {
    private static final Pattern NORMAL_HUNK = Pattern.compile("\\d+(,\\d+)?[acd]\\d+(,\\d+)?");

    private final PatchText text;
    private final HunkParser hunkParser;
    private final List<FileDiff> diffs = new ArrayList<>();
    /** The last two names since the previous diff: the old one, then the new. */
    private final List<HeaderName> sides = new ArrayList<>();

    private String indexName = "";
    private int commit;

    private PatchParser(String patch) {
        text = new PatchText(patch);
        hunkParser = new HunkParser(text);
    }

    /** At least one diff. */
    static List<FileDiff> parse(String patch) throws SourceException {
        List<FileDiff> diffs = new PatchParser(patch).diffs();
        if (diffs.isEmpty()) {
            String first = patch.lines().findFirst().orElse("");
            String found = patch.isEmpty()
                    ? "it is empty"
                    : first.contains("\0") ? "it is binary or UTF-16" : "it begins " + PatchText.show(first);
            throw new SourceException("it has no hunks. Expected a unified, context or git diff, but " + found + ".");
        }
        return diffs;
    }

    private List<FileDiff> diffs() throws SourceException {
        while (!text.atEnd()) {
            if (text.peek().startsWith(GitHeader.START)) {
                readGitDiff();
            } else if (hunkParser.atHunk()) {
                readPlainDiff();
            } else if (NORMAL_HUNK.matcher(text.peek()).matches()
                    && text.peek(1).matches("(?s)[<>]( .*)?")) {
                throw new SourceException("line " + text.number()
                        + ": this diff has no context lines or file names. Make it again with diff -u.");
            } else if (!readName()) {
                text.header();
                commit++;
            }
        }
        return diffs;
    }

    private boolean readName() {
        String line = text.peek();
        if (line.startsWith("Index:")) {
            indexName = HeaderName.unquote(line.substring("Index:".length()).strip());
            sides.clear();
        } else if (line.startsWith("--- ") || line.startsWith("+++ ") || line.startsWith("*** ")) {
            if (sides.size() == 2) {
                sides.remove(0);
            }
            sides.add(HeaderName.parse(line.substring(4)));
        } else {
            return false;
        }
        text.header();
        return true;
    }

    private void readGitDiff() throws SourceException {
        GitHeader git = GitHeader.parse(text);
        sides.clear();
        if (text.peek().startsWith("--- ") && text.peek(1).startsWith("+++ ")) {
            readName();
            readName();
            if (!hunkParser.atHunk()) {
                throw text.unexpected("a hunk");
            }
        }
        List<Hunk> hunks = hunkParser.hunks();
        Action action = git.action() == Action.CHANGE ? actionOf(hunks) : git.action();
        if (action == Action.CHANGE && hunks.isEmpty() && git.mode() == 0) {
            return;
        }
        boolean moves = action == Action.RENAME || action == Action.COPY;
        List<String> names = moves || names().isEmpty() ? git.names() : names();
        // Where the header's names had to be guessed, git's own line has the ones with spaces whole.
        if (!moves && git.names().get(1).contains(" ")) {
            names = Stream.concat(git.names().stream(), names.stream())
                    .filter(name -> name.contains(" "))
                    .toList();
        }
        add(new FileDiff(action, names, git.mode(), git.link(), hunks, commit));
    }

    private void readPlainDiff() throws SourceException {
        List<String> names = names().isEmpty() && !indexName.isEmpty() ? List.of(indexName) : names();
        if (names.isEmpty()) {
            // GNU patch drops such a hunk without a word.
            throw new SourceException("line " + text.number() + ": this hunk follows no file header or other hunk."
                    + " Remove the stray lines above it, or correct the line counts of the hunk before.");
        }
        List<Hunk> hunks = hunkParser.hunks();
        add(new FileDiff(actionOf(hunks), names, 0, false, hunks, commit));
    }

    private Action actionOf(List<Hunk> hunks) {
        if (sides.size() < 2 || hunks.isEmpty()) {
            return Action.CHANGE;
        }
        if (sides.get(0).marksAbsence() && hunks.get(0).startsFromNothing()) {
            return Action.CREATE;
        }
        return sides.get(1).marksAbsence() && hunks.get(0).reversed().startsFromNothing()
                ? Action.DELETE
                : Action.CHANGE;
    }

    private List<String> names() {
        return sides.stream().filter(s -> !s.isDevNull()).map(HeaderName::name).toList();
    }

    private void add(FileDiff diff) {
        diffs.add(diff);
        sides.clear();
        indexName = "";
    }
}
