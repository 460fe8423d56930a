package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The methods of {@code str}. */
final class StringMethods {
    private static final String SPACE = " \t\n\r\f\013";

    private final Interpreter in;

    StringMethods(Interpreter in) {
        this.in = in;
    }

    Object bind(String text, String name) {
        return new Builtin("str." + name, arguments -> {
            in.step(text.length() / 64);
            if (name.matches("endswith|removesuffix")
                    && arguments.get(0) instanceof String end
                    && !Py.isOpen(end)
                    && end.length() < text.length() - text.lastIndexOf(Py.CLOSE)) {
                // The holes are too far from the end to matter.
                return call(text, name, arguments);
            }
            return switch (name) {
                case "format" -> Formatting.format(in, text, arguments);
                case "join" -> join(text, arguments.get(0));
                case "strip", "lstrip", "rstrip" ->
                    arguments.size() == 0 ? strip(text, name, SPACE) : known(text, name, arguments);
                case "startswith", "endswith" ->
                    in.each(in.host().standIn(text), it -> known(Py.text(it), name, arguments));
                default -> known(text, name, arguments);
            };
        });
    }

    /** Such as {@code str.upper}, which takes the text as its first argument. */
    Object unbound(String name) {
        return new Builtin(
                "str." + name,
                arguments -> in.call(
                        bind(arguments.text(0), name),
                        new Arguments(arguments.positional().subList(1, arguments.size()), arguments.named())));
    }

    private Object join(String separator, Object parts) {
        Object own = parts instanceof PyObject object ? object.operate("join", separator) : null;
        if (own != null) {
            return own;
        }
        PyList items = in.list(parts);
        return in.host()
                .joined(separator, items.entries())
                .orElseGet(() -> in.eachList(items, all -> Py.join(separator, all, Py::text)));
    }

    private Object known(String text, String name, Arguments arguments) {
        // A replacement may have holes, since nothing reads it.
        return in.eachKnown(
                text,
                known -> arguments.size() == 0 || Py.isNone(arguments.get(0))
                        ? call(Py.text(known), name, arguments)
                        : in.eachKnown(arguments.get(0), first -> {
                            List<Object> all = new ArrayList<>(arguments.positional());
                            all.set(0, first);
                            return call(Py.text(known), name, new Arguments(all, arguments.named()));
                        }));
    }

    private Object call(String text, String name, Arguments arguments) {
        return switch (name) {
            case "lower" -> text.toLowerCase(Locale.ROOT);
            case "upper" -> text.toUpperCase(Locale.ROOT);
            case "capitalize" -> capitalize(text);
            case "title" -> Pattern.compile("\\p{L}+").matcher(text).replaceAll(word -> capitalize(word.group()));
            case "strip", "lstrip", "rstrip" -> strip(text, name, arguments.text(0));
            case "startswith" -> alternatives(arguments).anyMatch(text::startsWith);
            case "endswith" -> alternatives(arguments).anyMatch(text::endsWith);
            case "removeprefix" ->
                text.startsWith(arguments.text(0))
                        ? text.substring(arguments.text(0).length())
                        : text;
            case "removesuffix" ->
                text.endsWith(arguments.text(0)) ? text.substring(0, text.lastIndexOf(arguments.text(0))) : text;
            case "find" -> (long) text.indexOf(arguments.text(0), (int) Py.whole(arguments.get(1, "start", 0L)));
            case "rfind" -> (long) text.lastIndexOf(only(arguments));
            case "count" -> split(text, only(arguments), -1).size() - 1L;
            case "isdigit", "isnumeric" -> text.matches("\\d+");
            case "isalpha" -> text.matches("\\p{L}+");
            case "zfill" -> Formatting.field(text, "", ">0" + Py.whole(arguments.get(0)));
            case "splitlines" -> PyList.of(text.lines().toList());
            case "replace" ->
                Py.join(
                        arguments.text(1),
                        split(text, arguments.text(0), Py.whole(arguments.get(2, "count", -1L))),
                        it -> it);
            case "split", "rsplit" -> PyList.of(split(text, name.equals("rsplit"), arguments));
            case "partition", "rpartition" -> partition(text, arguments.text(0), name.equals("rpartition"));
            default -> throw PyException.unsupported("str." + name);
        };
    }

    private static String only(Arguments arguments) {
        if (arguments.size() > 1) {
            throw PyException.unsupported("a search within bounds");
        }
        return arguments.text(0);
    }

    private static Stream<String> alternatives(Arguments arguments) {
        return arguments.get(0) instanceof PyList list
                ? list.items().stream().map(Py::text)
                : Stream.of(only(arguments));
    }

    private static String capitalize(String text) {
        return text.isEmpty()
                ? text
                : text.substring(0, 1).toUpperCase(Locale.ROOT)
                        + text.substring(1).toLowerCase(Locale.ROOT);
    }

    private static String strip(String text, String name, String letters) {
        int start = 0;
        int end = text.length();
        while (!name.equals("rstrip") && start < end && letters.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (!name.equals("lstrip") && start < end && letters.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(start, end);
    }

    private static PyList partition(String text, String separator, boolean last) {
        int at = last ? text.lastIndexOf(separator) : text.indexOf(separator);
        if (at < 0) {
            return last ? PyList.tuple("", "", text) : PyList.tuple(text, "", "");
        }
        return PyList.tuple(text.substring(0, at), separator, text.substring(at + separator.length()));
    }

    private List<String> split(String text, boolean backwards, Arguments arguments) {
        Object separator = arguments.get(0, "sep", Py.NONE);
        long most = Py.whole(arguments.get(1, "maxsplit", -1L));
        UnaryOperator<String> turn =
                it -> backwards ? new StringBuilder(it).reverse().toString() : it;
        List<String> parts = new ArrayList<>(
                Py.isNone(separator)
                        ? List.of(turn.apply(text).stripLeading().split("\\s+", limit(most)))
                        : split(turn.apply(text), turn.apply(Py.text(separator)), most));
        parts.removeIf(it -> it.isEmpty() && Py.isNone(separator));
        parts.replaceAll(turn);
        if (backwards) {
            Collections.reverse(parts);
        }
        return parts;
    }

    private List<String> split(String text, String separator, long most) {
        if (separator.isEmpty()) {
            throw PyException.unsupported("an empty separator");
        }
        List<String> parts = List.of(text.split(Pattern.quote(separator), limit(most)));
        in.step(parts.size());
        return parts;
    }

    private static int limit(long splits) {
        return splits < 0 ? -1 : (int) Math.min(splits, Py.MAX_SIZE) + 1;
    }
}
