package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Builtin;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.PyObject;
import java.util.List;
import java.util.Set;

/** Spack's {@code Prefix}: a path whose attributes are its subfolders. */
record PathValue(Interpreter in, String path) implements PyObject {
    private static final Set<String> STRING_METHODS = Set.of(
            "format",
            "replace",
            "split",
            "rsplit",
            "strip",
            "lstrip",
            "rstrip",
            "startswith",
            "endswith",
            "lower",
            "upper");

    @Override
    public String kind() {
        return "prefix";
    }

    @Override
    public Object attribute(String name) {
        if (name.equals("join")) {
            return new Builtin(name, arguments -> new PathValue(in, Actions.join(List.of(path, arguments.text(0)))));
        }
        return STRING_METHODS.contains(name) ? in.attribute(path, name) : new PathValue(in, path + "/" + name);
    }

    @Override
    public Object plain() {
        return path;
    }
}
