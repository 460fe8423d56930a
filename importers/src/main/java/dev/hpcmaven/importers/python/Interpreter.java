package dev.hpcmaven.importers.python;

import dev.hpcmaven.importers.RecipeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Evaluates statements. Where a test is open, it runs both branches, each on its own {@link #path}, and values become
 * {@link Choice}s. Without a host that brings open conditions, it is a plain interpreter.
 *
 * <p>For one recipe and one thread. Passing a limit throws a {@link RecipeException}; any other problem is a
 * {@link PyException}.
 */
public final class Interpreter {
    private static final int MAX_STEPS = 2_000_000;
    private static final int MAX_CALL_DEPTH = 50;

    private final Host host;
    private final Expressions expressions = new Expressions(this);
    private final Operators operators = new Operators(this);
    private final Builtins builtins = new Builtins(this);
    private Guard path = Guard.ALWAYS;
    private long steps;
    private int depth;
    private int line;

    public Interpreter(Host host) {
        this.host = host;
    }

    /** Runs a module or a function's body, and gives what it returns. */
    public Object run(List<Stmt> statements, Scope scope) {
        if (depth >= MAX_CALL_DEPTH) {
            throw new RecipeException(line, "calls nest more deeply than the limit of " + MAX_CALL_DEPTH + ".");
        }
        int caller = line;
        depth++;
        try {
            return under(Guard.ALWAYS, () -> new Frame(this, scope).run(statements));
        } finally {
            depth--;
            line = caller;
        }
    }

    public Object evaluate(Expr expr, Scope scope) {
        step(1);
        at(expr.line());
        try {
            return expressions.evaluate(expr, scope);
        } catch (PyException e) {
            throw e.at(expr.line());
        } catch (ArithmeticException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new PyException("Python would fail here (" + e.getMessage() + ")").at(expr.line());
        }
    }

    /** The condition under which the current statement runs. */
    public Guard path() {
        return path;
    }

    /** The line that is being evaluated. */
    public int line() {
        return line;
    }

    /** Does something on the part of the path where a condition holds. */
    public <T> T under(Guard guard, Supplier<T> action) {
        Guard before = path;
        path = path.and(guard);
        try {
            return action.get();
        } finally {
            path = before;
        }
    }

    /** Does something whatever the current path is. */
    public <T> T everywhere(Supplier<T> action) {
        Guard before = path;
        path = Guard.ALWAYS;
        try {
            return action.get();
        } finally {
            path = before;
        }
    }

    /** Applies an operation to each case of a value, on that case's path. A case that fails spares the others. */
    public Object each(Object value, Function<Object, Object> operation) {
        if (value instanceof PyException failure) {
            throw failure;
        }
        if (!(value instanceof Choice)) {
            return operation.apply(value);
        }
        List<Guarded<Object>> results = new ArrayList<>();
        for (Guarded<Object> one : Choice.cases(value, path)) {
            step(1);
            results.add(new Guarded<>(
                    one.guard(), under(one.guard(), () -> attempt(() -> each(one.value(), operation)))));
        }
        return Choice.of(results);
    }

    /** Applies an operation to each combination of the values' cases. */
    public Object eachOf(List<Object> values, Function<List<Object>, Object> operation) {
        for (int i = 0; i < values.size(); i++) {
            int at = i;
            if (values.get(i) instanceof Choice || values.get(i) instanceof PyException) {
                return each(values.get(i), one -> {
                    List<Object> narrowed = new ArrayList<>(values);
                    narrowed.set(at, one);
                    return eachOf(narrowed, operation);
                });
            }
        }
        return operation.apply(values);
    }

    /** Applies an operation to each list of items that an iterable can have. */
    public Object eachList(Object iterable, Function<List<Object>, Object> operation) {
        List<Guarded<Object>> results = new ArrayList<>();
        PyList items = list(iterable);
        Repeated.refuseIn(items);
        for (Guarded<List<Object>> one : items.outcomes(path)) {
            step(one.value().size());
            results.add(new Guarded<>(
                    one.guard(), under(one.guard(), () -> attempt(() -> eachOf(one.value(), operation)))));
        }
        return Choice.of(results);
    }

    /** As {@link #each}, but a list with conditional items counts as each list that it can be. */
    Object eachWhole(Object value, Function<Object, Object> operation) {
        return each(
                value,
                one -> one instanceof PyList list
                        ? eachList(list, items -> operation.apply(PyList.of(list.kind(), items)))
                        : operation.apply(one));
    }

    /** Applies an operation to each built-in value without holes that a value can be. */
    public Object eachKnown(Object value, Function<Object, Object> operation) {
        return each(value, one -> {
            if (one instanceof PyObject object) {
                return eachKnown(object.plain(), operation);
            }
            return one instanceof String text && Py.isOpen(text)
                    ? each(host.fill(text), operation)
                    : operation.apply(one);
        });
    }

    /** Gives the action's result or, if the host goes on after a problem, the problem. */
    public Object attempt(Supplier<Object> action) {
        try {
            return action.get();
        } catch (PyException e) {
            host.failed(e.at(line));
            return e;
        }
    }

    /** A new list with the items of anything that can be iterated. */
    public PyList list(Object iterable) {
        PyList items = new PyList(PyList.Kind.LIST);
        each(iterable, one -> {
            if (one instanceof PyList list) {
                items.entries().addAll(list.entries(path));
            } else if (one instanceof PyDict dict) {
                items.entries().addAll(dict.keys().entries(path));
            } else if (one instanceof PyObject object) {
                items.entries().addAll(list(object.iterated()).entries());
            } else if (one instanceof String text && !Py.isOpen(text)) {
                text.codePoints().forEach(it -> items.add(path, Character.toString(it)));
            } else {
                throw Py.expected("a list", one);
            }
            return Py.NONE;
        });
        step(items.entries().size());
        return items;
    }

    /** The part of the path on which a value counts as true. */
    public Guard truth(Object value) {
        return where(each(value, this::test), true);
    }

    /** The part of the path on which a value is this one. */
    public Guard where(Object value, Object wanted) {
        return Choice.cases(value, path).stream()
                .filter(it -> it.value().equals(wanted))
                .map(Guarded::guard)
                .reduce(Guard.NEVER, Guard::or);
    }

    public Object call(Object function, Arguments arguments) {
        return each(function, one -> {
            if (!(one instanceof PyObject callee)) {
                throw Py.expected("a function", one);
            }
            if (callee.takesChoices()) {
                return callee.call(arguments);
            }
            List<Object> all = new ArrayList<>(arguments.positional());
            all.addAll(arguments.named().values());
            return eachOf(all, values -> {
                Map<String, Object> named = new LinkedHashMap<>();
                arguments
                        .named()
                        .keySet()
                        .forEach(name -> named.put(name, values.get(arguments.size() + named.size())));
                return callee.call(new Arguments(values.subList(0, arguments.size()), named));
            });
        });
    }

    public Object attribute(Object owner, String name) {
        return each(owner, one -> {
            if (one instanceof Builtin type && type.kind().equals("str")) {
                return new StringMethods(this).unbound(name);
            } else if (one instanceof PyObject object) {
                return object.attribute(name);
            }
            return one instanceof String text
                    ? new StringMethods(this).bind(text, name)
                    : new CollectionMethods(this).bind(one, name);
        });
    }

    /** Arithmetic or a comparison, by its Python spelling. */
    public Object operate(String operator, Object left, Object right) {
        return eachOf(List.of(left, right), both -> operators.apply(operator, both.get(0), both.get(1)));
    }

    public Object item(Object owner, Object key) {
        return eachOf(List.of(owner, key), both -> operators.subscript(both.get(0), both.get(1)));
    }

    Object test(Object value) {
        if (value instanceof PyObject object) {
            return object.truth();
        } else if (value instanceof PyList || value instanceof PyDict) {
            return Choice.of(list(value).entries().stream().map(Guarded::guard).reduce(Guard.NEVER, Guard::or));
        } else if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        return !Py.isNone(value) && !value.equals(false) && !value.equals("");
    }

    Object global(String name) {
        return host.global(name)
                .or(() -> builtins.find(name))
                .orElseThrow(() -> new PyException("the name " + name + " is not known"));
    }

    Host host() {
        return host;
    }

    void follow(Guard guard) {
        path = guard;
    }

    /** Sets the current line, unless it is 0. */
    public void at(int where) {
        line = where > 0 ? where : line;
    }

    /** Counts work, so that no recipe runs for long or fills the memory. */
    void step(long count) {
        steps += count;
        if (steps > MAX_STEPS) {
            throw new RecipeException(line, "evaluation passes the limit of " + MAX_STEPS + " steps.");
        }
    }
}
