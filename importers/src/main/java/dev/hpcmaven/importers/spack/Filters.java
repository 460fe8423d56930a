package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.PyException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Turns Python's regular expressions into Java's. */
final class Filters {
    private static final Pattern SPECIAL =
            Pattern.compile("(?s)\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*]|\\{\\d*,?\\d*}|\\(\\?P[<=]|[{]");
    private static final Pattern PLAIN = Pattern.compile("(?:[^\\\\.^$*+?()\\[\\]{}|]|\\\\[^\\w])*+");

    private Filters() {}

    /** The keys {@code from} or {@code regex}, and {@code to}, for the arguments of {@code filter_file}. */
    static Map<String, String> operands(String pattern, String replacement, boolean literal) {
        String to = replacement.replace("\\\\", "\\");
        Map<String, String> operands = new LinkedHashMap<>();
        String bare = Output.HOLE.matcher(pattern).replaceAll("x");
        if (literal || PLAIN.matcher(bare).matches()) {
            operands.put("from", literal ? pattern : pattern.replaceAll("(?s)\\\\(.)", "$1"));
            operands.put("to", to);
            return operands;
        }
        compile(bare);
        operands.put("regex", regex(pattern));
        operands.put(
                "to",
                Pattern.compile("\\\\([1-9])(\\d?)|[\\\\$]")
                        .matcher(to)
                        .replaceAll(match -> Matcher.quoteReplacement(
                                match.group(1) == null
                                        ? "\\" + match.group()
                                        : "$" + match.group(1)
                                                + (match.group(2).isEmpty() ? "" : "\\" + match.group(2)))));
        return operands;
    }

    static Pattern compile(String python) {
        try {
            return Pattern.compile(regex(python), Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw PyException.unsupported("this regular expression");
        }
    }

    private static String regex(String python) {
        return SPECIAL.matcher(python).replaceAll(match -> Matcher.quoteReplacement(part(match.group())));
    }

    private static String part(String text) {
        if (text.startsWith("[")) {
            // Java nests classes, and intersects them with &&.
            return "["
                    + text.substring(1)
                            .replaceAll("(\\\\.)|(?=[\\[&])", "$1\u0000")
                            .replaceAll("(?<=\\\\.)\u0000(?![\\[&])", "")
                            .replace('\u0000', '\\');
        }
        return switch (text) {
            case "\\Z" -> "\\z";
            case "{", "{}" -> "\\" + text;
            case "(?P<" -> "(?<";
            default -> text.replace("{,", "{0,");
        };
    }
}
