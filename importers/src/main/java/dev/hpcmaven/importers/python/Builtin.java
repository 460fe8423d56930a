package dev.hpcmaven.importers.python;

import java.util.function.Function;

/** A function written in Java. */
public record Builtin(String kind, boolean takesChoices, Function<Arguments, Object> body) implements PyObject {
    public Builtin(String kind, Function<Arguments, Object> body) {
        this(kind, false, body);
    }

    @Override
    public Object call(Arguments arguments) {
        return body.apply(arguments);
    }
}
