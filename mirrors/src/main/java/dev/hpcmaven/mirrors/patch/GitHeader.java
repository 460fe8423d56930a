package dev.hpcmaven.mirrors.patch;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.RawPaths;
import dev.hpcmaven.mirrors.patch.FileDiff.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code diff --git} line and the lines after it that give modes, renames and copies. */
record GitHeader(Action action, List<String> names, int mode, boolean link) {
    static final String START = "diff --git ";
    private static final int TYPE = 0170000;
    private static final int SYMLINK = 0120000;
    private static final int SUBMODULE = 0160000;
    private static final int LONGEST_NAMES = 1 << 15;
    private static final Pattern FIELD = Pattern.compile(
            "((?:old|new|new file|deleted file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.*)",
            Pattern.DOTALL);
    private static final Pattern MODE = Pattern.compile("(?:^| )([0-7]{6})\\s*$");

    static GitHeader parse(PatchText text) throws SourceException {
        if (text.peek().length() > LONGEST_NAMES) {
            throw text.unexpected("two file names");
        }
        int start = text.number();
        String both = text.header().substring(START.length());
        Action action = Action.CHANGE;
        String source = "";
        int mode = 0;
        int type = 0;
        for (Matcher field = FIELD.matcher(text.peek()); field.matches(); field = FIELD.matcher(text.peek())) {
            text.header();
            String key = field.group(1);
            Matcher octal = MODE.matcher(field.group(2));
            if ((key.endsWith("mode") || key.equals("index")) && octal.find()) {
                int value = Integer.parseInt(octal.group(1), 8);
                type = value & TYPE;
                mode = key.startsWith("new") ? value : mode;
            }
            source = key.endsWith("from") ? HeaderName.unquote(field.group(2)) : source;
            action = switch (key) {
                case "new file mode" -> Action.CREATE;
                case "deleted file mode" -> Action.DELETE;
                case "rename from" -> Action.RENAME;
                case "copy from" -> Action.COPY;
                default -> action;
            };
        }
        List<String> names = split(both, source);
        String subject = "line " + start + ": " + RawPaths.toText(names.get(1));
        if (text.peek().equals("GIT binary patch") || text.peek().startsWith("Binary files ")) {
            throw new SourceException(subject + " has a git binary patch, and only text can be patched."
                    + " Take that file out of the patch and copy it in with a build step.");
        }
        if (type == SUBMODULE) {
            throw new SourceException(
                    subject + " is a submodule, which a patch cannot move. Take it out of the patch.");
        }
        return new GitHeader(action, names, mode, type == SYMLINK);
    }

    /** Git does not quote spaces, so the line is split where the first name is the source, or both are the same. */
    private static List<String> split(String both, String source) {
        List<List<String>> splits = new ArrayList<>();
        for (int space = both.indexOf(' '); space >= 0; space = both.indexOf(' ', space + 1)) {
            String first = HeaderName.unquote(both.substring(0, space));
            String second = HeaderName.unquote(both.substring(space + 1));
            if (source.isEmpty() ? withoutPrefix(first).equals(withoutPrefix(second)) : first.endsWith(source)) {
                return List.of(first, second);
            }
            if (splits.isEmpty()) {
                splits.add(List.of(first, second));
            }
        }
        return splits.isEmpty() ? List.of(both, both) : splits.get(0);
    }

    private static String withoutPrefix(String name) {
        return name.substring(name.indexOf('/') + 1);
    }
}
