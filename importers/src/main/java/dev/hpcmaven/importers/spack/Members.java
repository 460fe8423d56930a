package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyObject;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object that is no more than its attributes, items and members. */
record Members(
        String kind,
        Function<String, @Nullable Object> attributes,
        Function<String, @Nullable Object> items,
        Function<String, Guard> members,
        @Nullable String text)
        implements PyObject {
    static Members of(String kind, @Nullable String text, Function<String, @Nullable Object> attributes) {
        return new Members(
                kind,
                attributes,
                key -> null,
                key -> {
                    throw PyException.unsupported("a test of " + kind);
                },
                text);
    }

    @Override
    public Object attribute(String name) {
        return Optional.ofNullable(attributes.apply(name))
                .orElseThrow(() -> PyException.unsupported(kind + "." + name));
    }

    @Override
    public Object item(Object key) {
        return Optional.ofNullable(items.apply(Py.text(key)))
                .orElseThrow(() -> new PyException("a key is missing from " + kind));
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        return operator.equals("contains") ? Choice.of(members.apply(Py.text(other))) : null;
    }

    @Override
    public Object plain() {
        return Optional.ofNullable(text).orElseThrow(() -> PyException.unsupported("the value of " + kind));
    }
}
