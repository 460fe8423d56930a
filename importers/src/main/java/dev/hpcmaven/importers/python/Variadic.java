package dev.hpcmaven.importers.python;

import java.util.Map;

/** A function, such as a command, that takes its positional arguments as one list in which each keeps its condition. */
public interface Variadic extends PyObject {
    Object call(PyList words, Map<String, Object> named);

    @Override
    default Object call(Arguments arguments) {
        return call(PyList.of(arguments.positional()), arguments.named());
    }
}
