package dev.hpcmaven.importers.python;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Python's built-in functions, as far as they only compute. */
final class Builtins {
    private static final Set<String> NAMES = Set.of(
            "str",
            "repr",
            "int",
            "float",
            "bool",
            "chr",
            "len",
            "list",
            "tuple",
            "set",
            "frozenset",
            "dict",
            "range",
            "enumerate",
            "zip",
            "sorted",
            "reversed",
            "min",
            "max",
            "sum",
            "any",
            "all",
            "map",
            "filter",
            "isinstance",
            "type",
            "format",
            "print",
            "next",
            "iter");

    private final Interpreter in;

    Builtins(Interpreter in) {
        this.in = in;
    }

    Optional<Object> find(String name) {
        return NAMES.contains(name)
                ? Optional.of(new Builtin(name, arguments -> call(name, arguments)))
                : Optional.empty();
    }

    private Object call(String name, Arguments arguments) {
        if (name.equals("sorted")
                && arguments.named().isEmpty()
                && Repeated.alone(arguments.get(0)).isPresent()) {
            return arguments.get(0);
        } else if (name.equals("sorted") && arguments.named().isEmpty() && areWords(in.list(arguments.get(0)))) {
            return new PyList(PyList.Kind.LIST)
                    .withAll(own(arguments.get(0)).entries().stream()
                            .sorted(Comparator.comparing(it -> Py.text(it.value())))
                            .toList());
        }
        return switch (name) {
            case "print" -> Py.NONE;
            case "str" -> in.eachWhole(arguments.get(0, "object", ""), Py::str);
            case "type" -> type(arguments.get(0));
            case "reversed" -> reversed(own(arguments.get(0)));
            case "repr" -> Py.repr(arguments.get(0));
            case "format" -> Formatting.field(arguments.get(0), "", Py.text(arguments.get(1, "format", "")));
            case "int" -> whole(arguments);
            case "float" -> in.eachKnown(arguments.get(0), it -> Double.valueOf(Py.str(it)));
            case "bool" -> in.test(arguments.get(0));
            case "chr" -> character(arguments.get(0));
            case "len" -> length(arguments.get(0));
            case "list", "iter" -> collect(PyList.Kind.LIST, arguments);
            case "tuple" -> collect(PyList.Kind.TUPLE, arguments);
            case "set", "frozenset" -> collect(PyList.Kind.SET, arguments);
            case "dict" -> new CollectionMethods(in).update(new PyDict(), arguments);
            case "range" -> range(arguments);
            case "isinstance" -> isInstance(arguments.get(0), arguments.get(1));
            case "any", "all" -> quantify(name.equals("any"), arguments.get(0));
            case "map", "filter" -> transform(name.equals("map"), arguments);
            case "zip" -> zip(arguments.positional(), List.of());
            case "min", "max" ->
                in.eachList(
                        arguments.size() == 1 ? arguments.get(0) : PyList.of(arguments.positional()),
                        items -> sorted(items, arguments).get(name.equals("min") ? 0 : items.size() - 1));
            default -> in.eachList(arguments.get(0), items -> ofItems(name, items, arguments));
        };
    }

    /** Those keep their order whichever of them are there, so that the list need not be taken apart. */
    private static boolean areWords(PyList list) {
        return list.entries().stream().allMatch(it -> it.value() instanceof String text && !Py.isOpen(text));
    }

    /** A new list, in which an item has a condition only if the current path does not decide it. */
    private PyList own(Object iterable) {
        PyList list = in.list(iterable);
        list.entries().replaceAll(it -> in.path().implies(it.guard()) ? new Guarded<>(Guard.ALWAYS, it.value()) : it);
        return list;
    }

    private static PyList reversed(PyList list) {
        Repeated.refuseIn(list);
        Collections.reverse(list.entries());
        return list;
    }

    private Object type(Object value) {
        return find(Py.kind(value))
                .filter(any -> !(value instanceof PyObject))
                .orElseThrow(() -> PyException.unsupported("the type of " + Py.kind(value)));
    }

    private Object ofItems(String name, List<Object> items, Arguments arguments) {
        return switch (name) {
            case "sorted" -> PyList.of(sorted(items, arguments));
            case "sum" ->
                items.stream().reduce(arguments.get(1, "start", 0L), (sum, item) -> in.operate("+", sum, item));
            case "next" -> items.isEmpty() ? arguments.get(1) : items.get(0);
            default -> {
                long start = Py.whole(arguments.get(1, "start", 0L));
                yield PyList.of(IntStream.range(0, items.size())
                        .mapToObj(i -> PyList.tuple(start + i, items.get(i)))
                        .toList());
            }
        };
    }

    /** A host's object may know its integer form without knowing its value. */
    private Object whole(Arguments arguments) {
        Object value = arguments.get(0);
        Object own = value instanceof PyObject object ? object.operate("int", Py.NONE) : null;
        return own != null
                ? own
                : in.eachKnown(value, it -> {
                    if (it instanceof String text) {
                        return Long.parseLong(text.strip(), (int) Py.whole(arguments.get(1, "base", 10L)));
                    }
                    return it instanceof Double real ? real.longValue() : Py.whole(it);
                });
    }

    /** Counts entry by entry, so that n conditional items make n + 1 cases. */
    private Object length(Object value) {
        Object own = value instanceof PyObject object ? object.operate("len", Py.NONE) : null;
        if (own != null) {
            return own;
        }
        return in.eachKnown(value, known -> {
            Object count = 0L;
            PyList items = in.list(known);
            Repeated.refuseIn(items);
            for (Guarded<Object> entry : items.entries()) {
                count = in.operate("+", count, Choice.of(entry.guard(), 1L, 0L));
            }
            return count;
        });
    }

    private PyList collect(PyList.Kind kind, Arguments arguments) {
        List<Guarded<Object>> entries =
                arguments.size() == 0 ? List.of() : own(arguments.get(0)).entries();
        in.step(kind == PyList.Kind.SET ? (long) entries.size() * entries.size() / 16 : 0);
        return new PyList(kind).withAll(entries);
    }

    private PyList range(Arguments arguments) {
        long from = arguments.size() > 1 ? Py.whole(arguments.get(0)) : 0;
        long to = Py.whole(arguments.get(arguments.size() > 1 ? 1 : 0));
        long by = Py.whole(arguments.get(2, "step", 1L));
        long count = Math.max(0, -Math.floorDiv(Math.subtractExact(from, to), by));
        in.step(count);
        return PyList.of(LongStream.range(0, count).mapToObj(i -> from + i * by).toList());
    }

    private Object isInstance(Object value, Object types) {
        if (value instanceof PyObject object) {
            return in.each(object.plain(), plain -> isInstance(plain, types));
        }
        return (types instanceof PyList list ? list.items() : List.of(types))
                .stream().anyMatch(it -> Py.kind(it).equals(Py.kind(value)));
    }

    private Object quantify(boolean any, Object iterable) {
        Guard witness = Guard.NEVER;
        for (Guarded<Object> entry : in.list(iterable).entries()) {
            witness = witness.or(in.under(entry.guard(), () -> in.where(in.each(entry.value(), in::test), any)));
        }
        return Choice.of(any ? witness : witness.not());
    }

    private PyList transform(boolean map, Arguments arguments) {
        if (arguments.size() != 2) {
            throw PyException.unsupported("map over several lists");
        }
        PyList result = new PyList(PyList.Kind.LIST);
        Object function = arguments.get(0);
        for (Guarded<Object> entry : in.list(arguments.get(1)).entries()) {
            in.under(entry.guard(), () -> {
                Object value = Py.isNone(function) ? entry.value() : in.call(function, Arguments.of(entry.value()));
                result.add(map ? in.path() : in.truth(value), map ? value : entry.value());
                return Py.NONE;
            });
        }
        return result;
    }

    private Object zip(List<Object> pending, List<List<Object>> lists) {
        if (!pending.isEmpty()) {
            return in.eachList(
                    pending.get(0),
                    items -> zip(
                            pending.subList(1, pending.size()),
                            Stream.concat(lists.stream(), Stream.of(items)).toList()));
        }
        return PyList.of(IntStream.range(
                        0, lists.stream().mapToInt(List::size).min().orElse(0))
                .mapToObj(i -> PyList.of(
                        PyList.Kind.TUPLE, lists.stream().map(it -> it.get(i)).toList()))
                .toList());
    }

    private List<Object> sorted(List<Object> items, Arguments arguments) {
        Function<Object, Object> key = item -> arguments
                .find(-1, "key")
                .map(it -> in.call(it, Arguments.of(item)))
                .orElse(item);
        Comparator<Object> order = Comparator.comparing(key, Operators::order);
        return items.stream()
                .sorted(arguments.get(-1, "reverse", false).equals(true) ? order.reversed() : order)
                .toList();
    }

    private static String character(Object code) {
        if (!(code instanceof Long point) || point < 1 || point >= Character.MIN_SURROGATE) {
            throw PyException.unsupported("this character");
        }
        return Character.toString(point.intValue());
    }
}
