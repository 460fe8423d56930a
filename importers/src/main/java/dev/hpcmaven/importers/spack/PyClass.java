package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Builtin;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyDict;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.importers.python.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A class, with the directives and phase hooks of its own body. */
final class PyClass implements PyObject {
    /** A function under {@code property}, {@code staticmethod} or {@code classmethod}. */
    record Decorated(String kind, Object function) implements PyObject {}

    /** A method under {@code @when}. {@code earlier} is what the class had under that name before. */
    record Overload(
            String name,
            Object condition,
            Object function,
            @Nullable Object earlier) implements PyObject {}

    /** A function to run {@code run_before} or {@code run_after} a phase. */
    record Hook(String kind, String phase, Object condition, Object function, PyClass owner, int line) {}

    private final Evaluation evaluation;
    private final String name;
    private final int line;
    private final List<PyClass> lineage = new ArrayList<>();
    private final Scope scope;
    private final List<Directive> directives = new ArrayList<>();
    private final List<Hook> hooks = new ArrayList<>();

    PyClass(Evaluation evaluation, String name, int line, List<PyClass> bases, Scope scope) {
        this.evaluation = evaluation;
        this.name = name;
        this.line = line;
        this.scope = scope;
        lineage.add(this);
        for (PyClass base : bases) {
            lineage.removeAll(base.lineage);
            lineage.addAll(base.lineage);
        }
    }

    /** The class of a recipe's module that is the package with this name. */
    static Optional<PyClass> ofPackage(Scope module, String name) {
        return module.variables().values().stream()
                .filter(it -> it instanceof PyClass type
                        && SpackFormat.letters(type.name()).equals(SpackFormat.letters(name)))
                .map(PyClass.class::cast)
                .reduce((earlier, later) -> later);
    }

    /** Itself and its bases, in the order in which attributes are looked for. */
    List<PyClass> lineage() {
        return lineage;
    }

    Map<String, Object> members() {
        return scope.variables();
    }

    /** A class in the same module, such as a builder. */
    Optional<PyClass> beside(String other) {
        return scope.closure().find(other).filter(PyClass.class::isInstance).map(PyClass.class::cast);
    }

    List<Directive> directives() {
        return directives;
    }

    List<Hook> hooks() {
        return hooks;
    }

    /** 0 unless it is in the recipe's own file. */
    int line() {
        return line;
    }

    /** A class that only library.py has says in {@code _shown} how a recipe spells it. */
    @Override
    public String kind() {
        return members().get("_shown") instanceof String shown
                ? shown
                : name.replaceFirst("^_(?=[a-z])", "").replace("os_path", "os.path");
    }

    String name() {
        return name;
    }

    @Override
    public Object attribute(String member) {
        Object value = lineage.stream()
                .map(it -> it.members().get(member))
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> Optional.of(member).filter("versions"::equals).map(any -> versions()))
                .orElseThrow(() -> PyException.unsupported(kind() + "." + member));
        if (value instanceof Decorated decorated && decorated.kind().equals("classmethod")) {
            return new Builtin(
                    member, true, arguments -> evaluation.in().call(decorated.function(), arguments.after(this)));
        }
        return value instanceof Decorated decorated && decorated.kind().equals("staticmethod")
                ? decorated.function()
                : value;
    }

    private PyDict versions() {
        PyDict versions = new PyDict();
        lineage.stream()
                .flatMap(type -> type.directives.stream())
                .filter(it -> it.kind().equals("version"))
                .forEach(it -> versions.put(
                        it.path(),
                        new VersionValue(evaluation, Py.str(it.arguments().get(0, "ver"))),
                        PyDict.of(it.arguments().named())));
        return versions;
    }

    @Override
    public void assign(String member, Object value) {
        scope.assign(evaluation.in().path(), member, value);
    }

    @Override
    public boolean takesChoices() {
        return true;
    }

    @Override
    public Object call(Arguments arguments) {
        PyInstance instance = new PyInstance(
                evaluation, kind(), lineage, new Scope(null, evaluation.in().path()));
        instance.find("__init__").ifPresent(init -> evaluation.in().call(init, arguments));
        return instance;
    }
}
