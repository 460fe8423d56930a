package dev.hpcmaven.importers.python;

import java.util.Optional;
import java.util.function.Consumer;

/**
 * An entry of a list that stands for any number of items, which only the host's later work will know. A loop can run over
 * it. What would have to count or order the items is refused.
 */
public interface Repeated extends PyObject {
    /** Runs a loop's body once, on a value that stands for each item. */
    void repeat(Consumer<Object> body);

    Object first();

    /** The entry of a list that holds nothing else. */
    static Optional<Repeated> alone(Object list) {
        return list instanceof PyList it
                        && it.entries().size() == 1
                        && it.entries().get(0).value() instanceof Repeated only
                ? Optional.of(only)
                : Optional.empty();
    }

    static void refuseIn(PyList list) {
        for (Guarded<Object> entry : list.entries()) {
            if (entry.value() instanceof Repeated several) {
                throw PyException.unsupported("the value of " + several.kind());
            }
        }
    }
}
