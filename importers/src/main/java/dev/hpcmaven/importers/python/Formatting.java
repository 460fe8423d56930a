package dev.hpcmaven.importers.python;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's three ways to fill a template. */
public final class Formatting {
    private static final Pattern PERCENT =
            Pattern.compile("%(?:\\(([^)]*)\\))?([-0]?)(\\d{0,3})(\\.\\d{1,2})?(.?)", Pattern.DOTALL);
    private static final Pattern BRACES = Pattern.compile("\\{\\{|}}|\\{([^{}!:]*)(?:!(.))?(?::([^{}]*))?}|[{}]");
    private static final Pattern FORMAT = Pattern.compile("([<>]?)(0?)(\\d{0,3})(\\.\\d{1,2})?([sdfx]?)");
    private static final Pattern ACCESS = Pattern.compile("\\.(\\w+)|\\[([^]]*)]");

    private Formatting() {}

    /** {@code template % values}. A dictionary is given as the only value. */
    public static String percent(String template, List<Object> values) {
        Iterator<Object> next = values.iterator();
        PyDict dict = values.size() == 1 && values.get(0) instanceof PyDict only ? only : null;
        String result = replace(PERCENT, template, match -> {
            String type = match.group(5);
            if (type.equals("%")) {
                return "%";
            }
            String key = match.group(1);
            if (type.isEmpty() || !"srdifx".contains(type) || (key == null ? !next.hasNext() : dict == null)) {
                throw new PyException("the format " + match.group() + " has no value or is not supported");
            }
            Object value = key == null
                    ? next.next()
                    : requireNonNull(dict).get(key, new PyException("the key " + key + " is missing"));
            String format = (match.group(2).equals("-") ? "<" : ">" + match.group(2))
                    + match.group(3)
                    + Objects.toString(match.group(4), "");
            return "sr".contains(type) ? field(value, type, format) : field(value, "", format + type.replace('i', 'd'));
        });
        if (next.hasNext() && dict == null) {
            throw new PyException("more values than the format takes");
        }
        return result;
    }

    /** {@code template.format(...)}. */
    static Object format(Interpreter in, String template, Arguments arguments) {
        List<Object> parts = new ArrayList<>();
        Matcher match = BRACES.matcher(template);
        int automatic = 0;
        int end = 0;
        while (match.find()) {
            parts.add(template.substring(end, match.start()));
            end = match.end();
            String path = match.group(1);
            if (path == null && match.group().length() == 1) {
                throw new PyException("a single brace in a format");
            } else if (path == null) {
                parts.add(match.group().substring(1));
                continue;
            }
            String name = path.split("[.\\[]", 2)[0];
            Object value = arguments.get(
                    name.isEmpty() ? automatic++ : name.matches("\\d{1,3}") ? Integer.parseInt(name) : -1, name);
            for (MatchResult access : ACCESS.matcher(path).results().toList()) {
                String key = access.group(2);
                value = key == null
                        ? in.attribute(value, access.group(1))
                        : in.item(value, key.matches("\\d{1,9}") ? Long.valueOf(key) : key);
            }
            parts.add(in.eachWhole(
                    value,
                    one -> field(one, Objects.toString(match.group(2), ""), Objects.toString(match.group(3), ""))));
        }
        parts.add(template.substring(end));
        return in.eachOf(parts, all -> Py.join("", all, Py::str));
    }

    static String field(Object value, String conversion, String format) {
        Matcher parts = FORMAT.matcher(format);
        if (!parts.matches()) {
            throw PyException.unsupported("the format " + format);
        }
        String precision = Objects.toString(parts.group(4), "");
        String text = conversion.equals("r") ? Py.repr(value) : Py.str(value);
        if (Py.isOpen(text) && format.matches(">?[sd]?")) {
            return text;
        } else if (Py.isOpen(text) || (!precision.isEmpty() && !parts.group(5).equals("f"))) {
            throw PyException.unsupported("the format " + format);
        }
        text = switch (parts.group(5)) {
            case "d" -> String.valueOf(value instanceof Double real ? real.longValue() : Py.whole(value));
            case "x" -> Long.toHexString(Py.whole(value));
            case "f" -> String.format(Locale.ROOT, "%" + precision + "f", Double.valueOf(text));
            default -> text;
        };
        int width = parts.group(3).isEmpty() ? 0 : Integer.parseInt(parts.group(3));
        String padding = (parts.group(2).isEmpty() ? " " : "0").repeat(Math.max(0, width - text.length()));
        boolean right = parts.group(1).isEmpty()
                ? value instanceof Number
                : parts.group(1).equals(">");
        return right ? padding + text : text + padding;
    }

    private static String replace(Pattern pattern, String template, Function<MatchResult, String> replacement) {
        long[] size = {template.length()};
        return pattern.matcher(template).replaceAll(match -> {
            String text = replacement.apply(match);
            size[0] += text.length();
            Py.checkSize(size[0]);
            return Matcher.quoteReplacement(text);
        });
    }
}
