package dev.hpcmaven.importers.python;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function written in Java. */
public record Builtin(String kind, boolean takesChoices, Function<Arguments, Object> body) implements PyObject {
    public Builtin(String kind, Function<Arguments, Object> body) {
        this(kind, false, body);
    }

    /** Types such as {@code dict} are these functions, and are equal by name. */
    @Override
    public @Nullable Object operate(String operator, Object other) {
        return operator.equals("==") ? other instanceof Builtin it && it.kind.equals(kind) : null;
    }

    @Override
    public Object call(Arguments arguments) {
        return body.apply(arguments);
    }
}
