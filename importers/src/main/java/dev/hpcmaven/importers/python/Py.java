package dev.hpcmaven.importers.python;

import dev.hpcmaven.importers.RecipeException;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Python's values are {@link String}, {@link Long}, {@link Double}, {@link Boolean}, {@link #NONE}, {@link PyList},
 * {@link PyDict} and {@link PyObject}. A host with open conditions also meets {@link Choice}s, and text with holes.
 */
public final class Py {
    public static final Object NONE = Singleton.NONE;

    /** The noncharacters around the name of a hole: a part of a text that only the host can fill. */
    public static final char OPEN = '\uFDD0';

    public static final char CLOSE = '\uFDD1';

    static final int MAX_SIZE = 1 << 20;

    private enum Singleton {
        NONE
    }

    private Py() {}

    public static String hole(String name) {
        return OPEN + name + CLOSE;
    }

    public static boolean isOpen(String text) {
        return text.indexOf(OPEN) >= 0;
    }

    public static boolean isNone(Object value) {
        return value instanceof Singleton;
    }

    /** Python's {@code str}. */
    public static String str(Object value) {
        if (value instanceof PyObject object) {
            return str(object.plain());
        }
        return value instanceof String text ? text : repr(value);
    }

    /** A value that must be a string. */
    public static String text(Object value) {
        if (value instanceof PyObject || value instanceof String) {
            return str(value);
        }
        throw expected("a string", value);
    }

    /** A value that must be an integer. */
    public static long whole(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        if (value instanceof Long number) {
            return number;
        }
        throw expected("an integer", value);
    }

    /** Python's {@code repr}. */
    public static String repr(Object value) {
        if (value instanceof String text) {
            String escaped = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t");
            return text.contains("'") && !text.contains("\"")
                    ? '"' + escaped + '"'
                    : "'" + escaped.replace("'", "\\'") + "'";
        } else if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        } else if (value instanceof Number) {
            return value.toString();
        } else if (value instanceof PyList list) {
            String items = join(", ", list.items(), Py::repr);
            return switch (list.kind()) {
                case LIST -> "[" + items + "]";
                case SET -> "{" + items + "}";
                case TUPLE -> "(" + items + (list.items().size() == 1 ? ",)" : ")");
            };
        } else if (value instanceof PyDict dict) {
            return "{" + join(", ", dict.toMap().entrySet(), it -> repr(it.getKey()) + ": " + repr(it.getValue()))
                    + "}";
        } else if (value instanceof PyObject object) {
            return repr(object.plain());
        } else if (isNone(value)) {
            return "None";
        }
        throw expected("a plain value", value);
    }

    /** The name of its type. */
    public static String kind(Object value) {
        if (value instanceof PyObject object) {
            return object.kind();
        } else if (value instanceof PyList list) {
            return list.kind().name().toLowerCase(Locale.ROOT);
        }
        return Map.<Class<?>, String>of(
                        String.class,
                        "str",
                        Long.class,
                        "int",
                        Double.class,
                        "float",
                        Boolean.class,
                        "bool",
                        PyDict.class,
                        "dict",
                        Singleton.class,
                        "None")
                .getOrDefault(value.getClass(), "a conditional value");
    }

    public static PyException expected(String what, Object found) {
        return found instanceof PyException earlier
                ? earlier
                : new PyException("expected " + what + ", found " + kind(found));
    }

    static <T> String join(String separator, Collection<T> items, Function<T, String> text) {
        StringJoiner joined = new StringJoiner(separator);
        for (T item : items) {
            checkSize(joined.add(text.apply(item)).length());
        }
        return joined.toString();
    }

    static boolean same(Object left, Object right) {
        if (left instanceof PyList first && right instanceof PyList second) {
            return first.kind() == PyList.Kind.SET && second.kind() == PyList.Kind.SET
                    ? first.items().size() == second.items().size()
                            && first.items().stream()
                                    .allMatch(it -> second.holds(it).always())
                    : repr(first).equals(repr(second));
        }
        if (left instanceof PyDict first && right instanceof PyDict second) {
            return same(
                    PyList.of(PyList.Kind.SET, first.pairs().items()),
                    PyList.of(PyList.Kind.SET, second.pairs().items()));
        }
        return left instanceof Number first && right instanceof Number second
                ? first.doubleValue() == second.doubleValue()
                : left.equals(right);
    }

    static void checkSize(long size) {
        if (size > MAX_SIZE) {
            throw new RecipeException(0, "a value grows past the limit of " + MAX_SIZE + " items or characters.");
        }
    }
}
