package dev.hpcmaven.importers.python;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function written in Python. {@code fallbacks} are its parameters' defaults. */
public record PyFunction(Interpreter interpreter, Expr.Lambda code, Scope closure, Map<String, Object> fallbacks)
        implements PyObject {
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
                value = PyList.of(PyList.Kind.TUPLE, positional);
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
