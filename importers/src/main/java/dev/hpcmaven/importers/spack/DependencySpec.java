package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Builtin;
import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code spec["name"]}, and its package. {@code queried} says that parameters followed the name. */
record DependencySpec(Evaluation evaluation, String name, boolean queried) implements PyObject {
    private static final Map<String, String> EXPORTS =
            Map.of("mpicc", "mpicc", "mpicxx", "mpicxx", "mpifc", "mpifort", "mpif77", "mpifort", "hipcc", "hipcc");

    @Override
    public String kind() {
        return "a dependency";
    }

    private String hole(String key) {
        return Py.hole("dep." + name + "." + key);
    }

    @Override
    public Object attribute(String key) {
        if (EXPORTS.containsKey(key)) {
            return hole(EXPORTS.get(key));
        }
        return switch (key) {
            case "prefix", "home" -> new PathValue(evaluation.in(), hole("prefix"));
            case "package", "spec" -> this;
            case "version" -> new VersionValue(evaluation, hole("version"));
            case "satisfies" -> new Builtin(key, arguments -> satisfies(arguments.get(0)));
            case "command" ->
                new Command(
                        evaluation, name.matches("python|perl") ? hole("command") : hole("prefix") + "/bin/" + name);
            case "name" -> provider();
            case "variants" ->
                new Members(
                        "a dependency's variants",
                        any -> null,
                        this::variant,
                        variant -> {
                            throw PyException.unsupported("asking whether a dependency has a variant");
                        },
                        null);
            case "libs", "headers" -> {
                if (queried) {
                    throw PyException.unsupported("a query for part of a dependency's libraries");
                }
                yield evaluation.library(key.equals("libs") ? "_Libraries" : "_Headers", PyList.of(List.of(name)));
            }
            default -> throw PyException.unsupported("a dependency's " + key);
        };
    }

    private Object variant(String variant) {
        PyObject value = new PyObject() {
            @Override
            public @Nullable Object operate(String operator, Object other) {
                return operator.equals("==")
                        ? satisfies(SpackSpec.setting(variant, SpackSpec.normal(Py.str(other))))
                        : null;
            }

            @Override
            public Object truth() {
                throw PyException.unsupported("testing the value of a dependency's variant");
            }

            @Override
            public Object plain() {
                return hole("variant." + variant);
            }
        };
        return Members.of("a dependency's variant", null, key -> key.equals("value") ? value : null);
    }

    /** The name of a virtual package's provider can be compared, which asks whether that package is in the graph. */
    private Object provider() {
        return new PyObject() {
            @Override
            public @Nullable Object operate(String operator, Object other) {
                return operator.equals("==") ? Choice.of(evaluation.spec().satisfies("^" + Py.text(other))) : null;
            }

            @Override
            public Object plain() {
                return hole("name");
            }
        };
    }

    private Object satisfies(Object condition) {
        return evaluation.in().eachKnown(condition, known -> {
            String text = Py.text(known).strip();
            boolean named = !SpackSpec.parse(text).get(0).name().isEmpty();
            return Choice.of(evaluation.spec().satisfies(named ? "^" + text : "^" + name + " " + text));
        });
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        return operator.equals("contains") ? satisfies(other) : null;
    }

    @Override
    public Object item(Object key) {
        return evaluation.spec().item(key);
    }
}
