package dev.hpcmaven.importers.python;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The variables of a module, class or call. */
public final class Scope {
    private final @Nullable Scope parent;
    private final Guard entered;
    private final Map<String, Object> variables = new LinkedHashMap<>();
    private boolean classBody;

    /** A module's scope. */
    public Scope() {
        this(null, Guard.ALWAYS);
    }

    public Scope(@Nullable Scope parent, Guard entered) {
        this.parent = parent;
        this.entered = entered;
    }

    /** Marks it as a class's, whose variables the functions in it do not see. */
    public Scope asClassBody() {
        classBody = true;
        return this;
    }

    /** What a function that is defined here sees. */
    public Scope closure() {
        return classBody && parent != null ? parent : this;
    }

    /** Its own variables, in order of first assignment. The host may change them. */
    public Map<String, Object> variables() {
        return variables;
    }

    public Optional<Object> find(String name) {
        Object value = variables.get(name);
        return value == null && parent != null ? parent.find(name) : Optional.ofNullable(value);
    }

    /** Assigns where the condition holds. */
    public void assign(Guard guard, String name, Object value) {
        Object old = variables.get(name);
        if (old == null || entered.implies(guard)) {
            variables.put(name, value);
        } else if (old instanceof PyList before && value instanceof PyList after && continues(before, after, guard)) {
            // Without this, each conditional `args = args + [...]` would double the cases.
            PyList merged = new PyList(after.kind());
            merged.entries().addAll(before.entries());
            after.entries(guard).stream().skip(before.entries(guard).size()).forEach(merged.entries()::add);
            variables.put(name, merged);
        } else {
            variables.put(name, Choice.of(guard, value, old));
        }
    }

    private static boolean continues(PyList before, PyList after, Guard guard) {
        List<Guarded<Object>> start = before.entries(guard);
        List<Guarded<Object>> all = after.entries(guard);
        return before.kind() == after.kind()
                && !start.isEmpty()
                && all.size() > start.size()
                && all.subList(0, start.size()).equals(start);
    }
}
