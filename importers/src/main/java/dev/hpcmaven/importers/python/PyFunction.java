package dev.hpcmaven.importers.python;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A function written in Python. {@code fallbacks} are its parameters' defaults. */
public record PyFunction(Interpreter interpreter, Expr.Lambda code, Scope closure, Map<String, Object> fallbacks)
        implements PyObject {
    /** The last argument of a call, which holds all that {@code *name} takes. */
    private record Rest(PyList items) {}

    /**
     * Arguments for a single call, if only those that {@code *name} takes are conditional. Otherwise n such arguments take
     * 2ⁿ calls.
     */
    Optional<Arguments> withRest(PyList positional, Map<String, Object> named) {
        List<Guarded<Object>> entries = positional.entries();
        int fixed =
                code.parameters().stream().map(Expr.Parameter::stars).toList().indexOf(1);
        if (fixed < 0
                || entries.size() <= fixed
                || entries.subList(0, fixed).stream()
                        .anyMatch(it -> !interpreter.path().implies(it.guard()))
                || entries.stream().allMatch(it -> interpreter.path().implies(it.guard()))) {
            return Optional.empty();
        }
        List<Object> all = new ArrayList<>(
                entries.subList(0, fixed).stream().map(Guarded::value).toList());
        all.add(new Rest(new PyList(PyList.Kind.TUPLE).withAll(entries.subList(fixed, entries.size()))));
        return Optional.of(new Arguments(all, named));
    }

    @Override
    public String kind() {
        return code.name();
    }

    @Override
    public boolean takesChoices() {
        return true;
    }

    @Override
    public Object call(Arguments arguments) {
        return call(arguments, Map.of());
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        return operator.equals("==") ? equals(other) : null;
    }

    /** Calls it with more local variables, such as {@code super}. */
    public Object call(Arguments arguments, Map<String, Object> extra) {
        Scope scope = new Scope(closure, interpreter.path());
        scope.variables().putAll(extra);
        Deque<Object> positional = new ArrayDeque<>(arguments.positional());
        Map<String, Object> named = new LinkedHashMap<>(arguments.named());
        for (Expr.Parameter parameter : code.parameters()) {
            Object value;
            if (parameter.stars() == 1) {
                value = positional.peek() instanceof Rest rest
                        ? rest.items()
                        : PyList.of(PyList.Kind.TUPLE, positional);
                positional.clear();
            } else if (parameter.stars() == 2) {
                value = PyDict.of(named);
                named.clear();
            } else {
                value = positional.isEmpty() ? named.remove(parameter.name()) : positional.remove();
            }
            value = value == null ? fallbacks.get(parameter.name()) : value;
            if (value == null) {
                throw new PyException("the argument " + parameter.name() + " is missing");
            }
            scope.variables().put(parameter.name(), value);
        }
        if (!positional.isEmpty() || !named.isEmpty()) {
            throw PyException.unsupported(
                    "the argument " + named.keySet().stream().findFirst().orElse("list") + " of " + code.name());
        }
        return interpreter.run(code.body(), scope);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return code.line();
    }
}
