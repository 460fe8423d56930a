package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A call such as {@code depends_on(...)} in a class body. It is read once all versions and variants are known.
 *
 * @param contexts the conditions of the {@code with when} blocks around it
 * @param path where the class body reaches it, which can depend on the architecture
 * @param folder that of the recipe which has it
 */
record Directive(String kind, Arguments arguments, List<Object> contexts, Guard path, int line, Path folder)
        implements PyObject {
    Guard guard(Conditions conditions, int position) {
        Guard all = path;
        for (Object context : contexts) {
            all = all.never() ? all : all.and(conditions.of(context));
        }
        return all.never() ? all : all.and(conditions.of(arguments.get(position, "when", Py.NONE)));
    }

    /** Empty if it is absent or {@code None}. */
    Optional<Object> find(int position, String name) {
        return arguments.find(position, name).filter(value -> !Py.isNone(value));
    }

    Optional<String> text(String name) {
        return find(-1, name).map(Py::str);
    }

    boolean flag(String name) {
        return arguments.get(-1, name, false).equals(true);
    }

    /** A list's items, or a single value as a list of one. */
    static List<Object> items(Object value) {
        return value instanceof PyList list ? list.items() : List.of(value);
    }
}
