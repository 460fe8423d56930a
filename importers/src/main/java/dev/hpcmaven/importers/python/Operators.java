package dev.hpcmaven.importers.python;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Arithmetic, comparisons and subscripts, on values that are not {@link Choice}s. */
final class Operators {
    private static final Map<String, String> MIRRORED = Map.of("==", "==", "<", ">", ">", "<", "<=", ">=", ">=", "<=");
    private static final Map<String, String> NEGATED = Map.of("!=", "==", "not in", "in", "is not", "is");
    private static final Pattern HOLE = Pattern.compile(Py.hole("[^" + Py.CLOSE + "]*"));

    /** The value of {@code from:to:step}. */
    record Slice(Object from, Object to, Object step) {
        <T> List<T> of(List<T> items) {
            long by = Py.isNone(step) ? 1 : Py.whole(step);
            if (by == 0) {
                throw new PyException("a slice's step is zero");
            }
            long low = by > 0 ? 0 : -1;
            long high = low + items.size();
            long end = bound(to, by > 0 ? high : low, low, items.size());
            List<T> part = new ArrayList<>();
            for (long i = bound(from, by > 0 ? low : high, low, items.size()); by > 0 ? i < end : i > end; i += by) {
                part.add(items.get((int) i));
            }
            return part;
        }

        private static long bound(Object given, long fallback, long low, int size) {
            if (Py.isNone(given)) {
                return fallback;
            }
            long at = Py.whole(given);
            return Math.max(low, Math.min(low + size, at < 0 ? at + size : at));
        }
    }

    private final Interpreter in;

    Operators(Interpreter in) {
        this.in = in;
    }

    Object apply(String operator, Object left, Object right) {
        if (NEGATED.containsKey(operator)) {
            return in.each(apply(NEGATED.get(operator), left, right), holds -> holds.equals(false));
        } else if (operator.equals("in")) {
            return apply("contains", right, left);
        } else if ((operator.equals("==") || operator.equals("is")) && Py.isNone(right)) {
            return left instanceof PyObject object ? object.isNone() : Py.isNone(left);
        } else if (operator.equals("is")) {
            return right instanceof Boolean || right instanceof Builtin ? apply("==", left, right) : left.equals(right);
        } else if (left instanceof PyObject object) {
            Object result = object.operate(operator, right);
            return result != null ? result : in.operate(operator, object.plain(), right);
        } else if (left instanceof String format && operator.equals("%")) {
            return right instanceof PyList list && list.kind() == PyList.Kind.TUPLE
                    ? in.eachList(list, values -> Formatting.percent(format, values))
                    : Formatting.percent(format, List.of(right));
        } else if (operator.equals("contains")) {
            return contains(left, right);
        } else if (right instanceof PyObject object) {
            return MIRRORED.containsKey(operator)
                    ? apply(MIRRORED.get(operator), right, left)
                    : in.operate(operator, left, object.plain());
        }
        return MIRRORED.containsKey(operator) ? compare(operator, left, right) : arithmetic(operator, left, right);
    }

    private Object contains(Object container, Object item) {
        if (container instanceof String whole) {
            if (item instanceof String part && HOLE.splitAsStream(whole).anyMatch(it -> it.contains(part))) {
                return true;
            }
            try {
                return in.eachKnown(
                        in.host().standIn(whole),
                        text -> in.eachKnown(item, part -> Py.text(text).contains(Py.text(part))));
            } catch (PyException e) {
                return in.host().undecided(e);
            }
        }
        Guard found = Guard.NEVER;
        for (Guarded<Object> entry : in.list(container).entries()) {
            found = found.or(in.under(entry.guard(), () -> in.truth(in.operate("==", item, entry.value()))));
        }
        return Choice.of(found);
    }

    private Object compare(String operator, Object left, Object right) {
        if (operator.equals("==") && (left.equals(right) || !left.getClass().equals(right.getClass()))) {
            return Py.same(left, right);
        }
        if (operator.equals("==")
                && left instanceof String first
                && right instanceof String second
                && Py.isOpen(first) != Py.isOpen(second)
                && (Py.isOpen(first)
                        ? in.host().differs(first, second)
                        : in.host().differs(second, first))) {
            return false;
        }
        try {
            return known(
                    left,
                    first -> known(right, second -> {
                        if (operator.equals("==")) {
                            return Py.same(first, second);
                        }
                        int order = order(first, second);
                        return order == 0 ? operator.endsWith("=") : (order < 0) == operator.startsWith("<");
                    }));
        } catch (PyException e) {
            return in.host().undecided(e);
        }
    }

    private Object known(Object value, Function<Object, Object> operation) {
        return value instanceof PyList ? in.eachWhole(value, operation) : in.eachKnown(value, operation);
    }

    static int order(Object left, Object right) {
        if (left instanceof String first && right instanceof String second) {
            return first.compareTo(second);
        } else if (left instanceof Number first && right instanceof Number second) {
            return Double.compare(first.doubleValue(), second.doubleValue());
        } else if (left instanceof PyList first && right instanceof PyList second) {
            return Arrays.compare(first.items().toArray(), second.items().toArray(), Operators::order);
        }
        throw PyException.unsupported("ordering " + Py.kind(left) + " and " + Py.kind(right));
    }

    private Object arithmetic(String operator, Object left, Object right) {
        if (left instanceof Long first && right instanceof Long second && !operator.equals("/")) {
            return whole(operator, first, second);
        } else if (left instanceof Number first && right instanceof Number second) {
            return real(operator, first.doubleValue(), second.doubleValue());
        } else if (left instanceof Boolean first && right instanceof Boolean second && "&|^".contains(operator)) {
            return whole(operator, Py.whole(first), Py.whole(second)) != 0;
        } else if (operator.equals("+") && left instanceof String first && right instanceof String second) {
            Py.checkSize((long) first.length() + second.length());
            return first + second;
        } else if (left instanceof PyList first && right instanceof PyList && "+|".contains(operator)) {
            return new PyList(first.kind())
                    .withAll(in.list(left).entries())
                    .withAll(in.list(right).entries());
        } else if (operator.equals("*") && right instanceof Long times) {
            return repeat(left, Math.max(0, times));
        } else if (operator.equals("*") && left instanceof Long times) {
            return repeat(right, Math.max(0, times));
        }
        throw PyException.unsupported(Py.kind(left) + " " + operator + " " + Py.kind(right));
    }

    private Object repeat(Object value, long times) {
        Py.checkSize(times);
        if (value instanceof PyList list) {
            PyList repeated = new PyList(list.kind());
            in.step(times);
            LongStream.range(0, times)
                    .forEach(any -> repeated.withAll(in.list(list).entries()));
            return repeated;
        }
        Py.checkSize(Py.text(value).length() * times);
        return Py.text(value).repeat((int) times);
    }

    private static long whole(String operator, long left, long right) {
        return switch (operator) {
            case "+" -> Math.addExact(left, right);
            case "-" -> Math.subtractExact(left, right);
            case "*" -> Math.multiplyExact(left, right);
            case "//" -> Math.floorDiv(left, right);
            case "%" -> Math.floorMod(left, right);
            case "&" -> left & right;
            case "|" -> left | right;
            case "^" -> left ^ right;
            case "<<" -> whole("*", left, whole("**", 2, right));
            case ">>" -> whole("//", left, whole("**", 2, right));
            case "**" ->
                BigInteger.valueOf(left).pow((int) Math.min(right, Long.SIZE)).longValueExact();
            default -> throw PyException.unsupported("the operator " + operator);
        };
    }

    private static double real(String operator, double left, double right) {
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            default -> throw PyException.unsupported("the operator " + operator);
        };
    }

    Object subscript(Object owner, Object key) {
        if (owner instanceof PyObject object) {
            Object item = object.item(key);
            return item != null ? item : in.item(object.plain(), key);
        } else if (owner instanceof PyDict dict) {
            return in.eachKnown(
                    key,
                    known -> in.each(dict.get(known, new PyException("a key is missing from a dict")), value -> value));
        } else if (owner instanceof String) {
            return in.eachKnown(
                    owner,
                    text -> in.eachList(
                            text,
                            letters -> key instanceof Slice slice
                                    ? Py.join("", slice.of(letters), Py::str)
                                    : letters.get(index(key, letters.size()))));
        } else if (owner instanceof PyList list
                && key instanceof Slice slice
                && slice.equals(new Slice(Py.NONE, Py.NONE, Py.NONE))) {
            return new PyList(list.kind()).withAll(in.list(list).entries());
        } else if (key.equals(0L) && Repeated.alone(owner).isPresent()) {
            return Repeated.alone(owner).get().first();
        } else if (owner instanceof PyList list) {
            return in.eachList(
                    list,
                    items -> key instanceof Slice slice
                            ? PyList.of(list.kind(), slice.of(items))
                            : items.get(index(key, items.size())));
        }
        throw Py.expected("a list, string or dict", owner);
    }

    static int index(Object key, int size) {
        long index = Py.whole(key);
        if (index < -size || index >= size) {
            throw new PyException("an index is out of range");
        }
        return Math.floorMod(index, size);
    }
}
