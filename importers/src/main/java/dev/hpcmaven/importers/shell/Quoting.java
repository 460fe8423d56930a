package dev.hpcmaven.importers.shell;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the shell makes of each character of a script. */
final class Quoting {
    /** {@code INERT} is a comment, or a backslash with the character after it. */
    enum Context {
        PLAIN,
        DOUBLE,
        SINGLE,
        INERT,
        DOCUMENT,
        LITERAL_DOCUMENT
    }

    private static final Pattern DOCUMENT = Pattern.compile("<<-?[ \t]*(['\"\\\\]?)([A-Za-z_][\\w.-]*)['\"]?");

    private final String text;
    private final Context[] contexts;
    private final Deque<Character> closers = new ArrayDeque<>();
    private final Deque<MatchResult> documents = new ArrayDeque<>();
    private int at;

    private Quoting(String text) {
        this.text = text;
        this.contexts = new Context[text.length()];
    }

    static Context[] of(String text) {
        Quoting quoting = new Quoting(text);
        while (quoting.at < text.length()) {
            quoting.next();
        }
        return quoting.contexts;
    }

    private void next() {
        char c = text.charAt(at);
        char closer = closers.isEmpty() ? ' ' : closers.getFirst();
        if (c == '\\') {
            mark(at + 2, Context.INERT);
        } else if (text.startsWith("$(", at)) {
            closers.push(')');
            mark(at + 2, Context.PLAIN);
        } else if (c == closer && c != ' ') {
            closers.pop();
            mark(at + 1, c == '"' ? Context.DOUBLE : Context.PLAIN);
        } else if (closer == '"') {
            mark(at + 1, Context.DOUBLE);
        } else {
            unquoted(c, closer);
        }
    }

    private void unquoted(char c, char closer) {
        if (c == '"' || (c == '(' && closer == ')')) {
            closers.push(c == '"' ? '"' : ')');
            mark(at + 1, c == '"' ? Context.DOUBLE : Context.PLAIN);
        } else if (c == '\'') {
            mark(find('\'', at + 1) + 1, Context.SINGLE);
        } else if (c == '#' && (at == 0 || Character.isWhitespace(text.charAt(at - 1)))) {
            mark(find('\n', at), Context.INERT);
        } else if (text.startsWith("<<", at)) {
            Matcher start = DOCUMENT.matcher(text).region(at, text.length());
            if (start.lookingAt()) {
                documents.add(start.toMatchResult());
            }
            mark(at + (text.startsWith("<<<", at) ? 3 : 2), Context.PLAIN);
        } else if (c == '\n' && !documents.isEmpty()) {
            document(documents.remove());
        } else {
            mark(at + 1, Context.PLAIN);
        }
    }

    private void document(MatchResult start) {
        Matcher end = Pattern.compile("\n\t*" + Pattern.quote(start.group(2)) + "(?=\n|\\z)")
                .matcher(text);
        int stop = end.find(at) ? end.end() : text.length();
        boolean literal = !start.group(1).isEmpty();
        while (at < stop) {
            if (!literal && text.charAt(at) == '\\') {
                mark(at + 2, Context.INERT);
            } else {
                mark(at + 1, literal ? Context.LITERAL_DOCUMENT : Context.DOCUMENT);
            }
        }
    }

    private int find(char c, int from) {
        int found = text.indexOf(c, from);
        return found < 0 ? text.length() : found;
    }

    private void mark(int end, Context context) {
        int stop = Math.min(end, text.length());
        Arrays.fill(contexts, at, stop, context);
        at = stop;
    }
}
