package dev.hpcmaven.importers.python;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An object that the host supplies. Each operation throws a {@link PyException} unless it is overridden. */
public interface PyObject {
    /** What messages call it. */
    default String kind() {
        return "object";
    }

    default Object attribute(String name) {
        throw PyException.unsupported(kind() + "." + name);
    }

    default void assign(String name, Object value) {
        throw PyException.unsupported("setting " + kind() + "." + name);
    }

    /** What a loop over it goes through. */
    default Object iterated() {
        return plain();
    }

    default Object call(Arguments arguments) {
        throw PyException.unsupported("calling " + kind());
    }

    /** Whether {@link #call} takes a {@link Choice} as it is. Otherwise it is called once for each case. */
    default boolean takesChoices() {
        return false;
    }

    /** Gives null to have {@link #plain} stand in. */
    default @Nullable Object item(Object key) {
        return null;
    }

    default void assignItem(Object key, Object value) {
        throw PyException.unsupported("setting an item of " + kind());
    }

    /**
     * A comparison or arithmetic with this object on the left. {@code "contains"} is {@code other in this},
     * {@code "join"} is {@code other.join(this)} and {@code "int"} and {@code "len"} are those functions.
     *
     * @return null to have {@link #plain} stand in
     */
    default @Nullable Object operate(String operator, Object other) {
        return null;
    }

    /** The built-in value that stands in for it where it is printed, iterated or compared. */
    default Object plain() {
        throw PyException.unsupported("the value of " + kind());
    }

    default Object truth() {
        return true;
    }

    /** Whether it stands for {@code None}, as the result of a search may. */
    default Object isNone() {
        return false;
    }

    /** Runs the body of a {@code with} statement, which takes what {@code as} binds. */
    default void within(Consumer<Object> body) {
        throw PyException.unsupported("with " + kind());
    }
}
