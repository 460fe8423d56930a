package dev.hpcmaven.importers.spack;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Builtin;
import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code env} of the {@code setup_..._environment} methods and, for the build, {@code os.environ}. */
final class Environment implements PyObject {
    /** Whose variables these are, and the tables for those that are set, added to, and search paths. */
    enum Use {
        BUILD(Key.ENV, Key.APPEND, Key.PATHS),
        DEPENDENTS(Key.EXPORTS_ENV, Key.EXPORTS_APPEND, Key.EXPORTS_PATHS),
        MODULE(Key.MODULE_ENV, Key.MODULE_ENV, Key.MODULE_PATHS),
        DEPENDENTS_MODULES(Key.MODULE_DEPENDENTS_ENV, Key.MODULE_DEPENDENTS_ENV, Key.MODULE_DEPENDENTS_PATHS);

        private final Key set;
        private final Key append;
        private final Key paths;

        Use(Key set, Key append, Key paths) {
            this.set = set;
            this.append = append;
            this.paths = paths;
        }

        boolean isModule() {
            return this == MODULE || this == DEPENDENTS_MODULES;
        }
    }

    private static final Map<String, String> GIVEN = Map.of(
            "SPACK_CC", "cc", "SPACK_CXX", "cxx", "SPACK_FC", "fc", "CC", "cc", "CXX", "cxx", "FC", "fc", "F77", "fc");

    /** Variables that the plugin, Spack, a build system's base class or an MPI may set. */
    private static final Pattern SET_ELSEWHERE = Pattern.compile(
            "(C|MAN|PYTHON|(\\w*LIBRARY|CMAKE_PREFIX|PKG_CONFIG|ACLOCAL|ROCM|HIP|CUDA)_)?PATH|\\w*(HOME|_ROOT|PREFIX)|PERL5LIB|R_LIBS\\w*|"
                    + "(CPP|LD|MAKE)FLAGS|(SPACK|MPI|OMPI|I_MPI|LC)_?\\w*|TMPDIR|USER|LANG|PWD");

    private record Change(Key table, String name, Guarded<String> value) {}

    private final Evaluation evaluation;
    private final Use use;
    private final List<Change> changes = new ArrayList<>();
    private final List<Change> late = new ArrayList<>();

    Environment(Evaluation evaluation, Use use) {
        this.evaluation = evaluation;
        this.use = use;
    }

    @Override
    public String kind() {
        return "env";
    }

    @Override
    public Object attribute(String method) {
        if (method.equals("get")) {
            return new Builtin(
                    method,
                    arguments -> evaluation
                            .in()
                            .eachKnown(
                                    arguments.get(0),
                                    name -> read(Py.text(name), arguments.get(1, "default", Py.NONE))));
        } else if (method.equals("clear") && use.isModule()) {
            return new Builtin(method, any -> {
                List.copyOf(changes).forEach(change -> forget(change.name()));
                return Py.NONE;
            });
        }
        if (method.equals("pop")) {
            return new Builtin(method, arguments -> {
                unset(arguments.text(0));
                return new PyObject() {};
            });
        }
        Key table = switch (method) {
            case "set", "set_path", "unset" -> use.set;
            case "append_flags" -> use.append;
            case "prepend_path", "append_path" -> use.paths;
            default -> throw PyException.unsupported("env." + method);
        };
        return new Builtin(method, arguments -> {
            if (!Set.of("name", "value", "path", "force")
                            .containsAll(arguments.named().keySet())
                    || arguments.size() > 2) {
                throw PyException.unsupported("a variable's own separator");
            }
            Interpreter in = evaluation.in();
            return in.eachKnown(arguments.get(0, "name"), name -> {
                if (method.equals("unset")) {
                    unset(Py.text(name));
                } else {
                    Object value = arguments.find(-1, "path").orElseGet(() -> arguments.get(1, "value"));
                    change(
                            table,
                            Py.text(name),
                            method.equals("set_path") ? in.call(in.attribute(":", "join"), Arguments.of(value)) : value,
                            method.equals("append_path"));
                }
                return Py.NONE;
            });
        });
    }

    /** A build starts with none of the user's variables, so there are only its own to remove. */
    private void unset(String name) {
        if (!use.isModule() && name.matches("CC|CXX|FC|F77|PREFIX|CPPFLAGS|LDFLAGS|\\w*PATH")) {
            change(use.set, name, "", false);
        } else {
            forget(name);
        }
    }

    private void forget(String name) {
        Guard elsewhere = evaluation.in().path().not();
        changes.replaceAll(it -> it.name().equals(name)
                ? new Change(
                        it.table(),
                        name,
                        new Guarded<>(
                                it.value().guard().and(elsewhere), it.value().value()))
                : it);
    }

    private void change(Key table, String name, Object value, boolean last) {
        List<Guarded<String>> texts = evaluation.texts(value).stream()
                .map(it -> table == use.paths && name.endsWith("PATH") ? evenIfMissing(it) : it)
                .toList();
        if (!name.matches("[A-Za-z_]\\w*")
                || texts.stream().anyMatch(it -> use.isModule() && it.value().contains("\n"))) {
            throw PyException.unsupported("this variable's name or value");
        }
        boolean started = use == Use.BUILD && evaluation.actions().runsCommands();
        if (started && table != Key.ENV) {
            throw PyException.unsupported("adding to a variable in the middle of the build");
        } else if (!started && table == use.set) {
            forget(name);
        }
        texts.forEach(text -> (started ? late : changes)
                .add(last ? 0 : (started ? late : changes).size(), new Change(table, name, text)));
    }

    /** A search path passes over a folder that does not exist, so the recipe's test for that is not needed. */
    private Guarded<String> evenIfMissing(Guarded<String> folder) {
        return new Guarded<>(evaluation.searches().givenThatExists(folder.guard(), folder.value()), folder.value());
    }

    @Override
    public void assignItem(Object key, Object value) {
        change(use.set, Py.text(key), value, false);
    }

    @Override
    public Object item(Object key) {
        return read(Py.text(key), PyException.unsupported("reading the environment"));
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        return operator.equals("contains")
                ? evaluation.in().each(read(Py.text(other), Py.NONE), value -> !Py.isNone(value))
                : null;
    }

    /** Where the plugin or a dependency may set a variable. A build gets none of the user's. */
    private Guard setElsewhere(String name) {
        Pattern call = Pattern.compile("env\\.\\w+\\(\\s*\"" + Pattern.quote(name) + "\"");
        Predicate<String> setter = text -> Stream.of(text.split("\\bdef "))
                .anyMatch(method -> !method.startsWith("setup_build_environment")
                        && call.matcher(method).find());
        return evaluation.dependencies().direct(List.of("build", "link", "run")).entrySet().stream()
                .filter(it -> evaluation
                        .repositories()
                        .mentions(evaluation.recipe().folder(), it.getKey(), setter)
                        .orElse(false))
                .map(Map.Entry::getValue)
                .reduce(Guard.of(SET_ELSEWHERE.matcher(name).matches()), Guard::or);
    }

    private Object read(String name, Object unset) {
        Object value = GIVEN.containsKey(name)
                ? Py.hole(GIVEN.get(name))
                : Choice.of(setElsewhere(name), PyException.unsupported("reading the environment"), unset);
        for (Change change : Stream.concat(changes.stream(), late.stream())
                .filter(it -> it.name().equals(name))
                .toList()) {
            value = Choice.of(
                    change.value().guard(),
                    change.table() == use.set
                            ? change.value().value()
                            : PyException.unsupported("reading the environment"),
                    value);
        }
        return evaluation.in().each(value, it -> it);
    }

    /** What has been set since the first command, and so holds only for the later ones. */
    Map<String, List<Guarded<String>>> late() {
        return byName(late.stream()
                .filter(it -> it.value().guard().meets(evaluation.in().path())));
    }

    private static Map<String, List<Guarded<String>>> byName(Stream<Change> some) {
        return some.collect(
                groupingBy(Change::name, LinkedHashMap::new, mapping(Change::value, toCollection(ArrayList::new))));
    }

    void flag(String kind, Object value) {
        evaluation.texts(value).forEach(text -> changes.add(new Change(Key.FLAGS, kind, text)));
    }

    /** Adds a value to {@code [exports]}. */
    void export(String name, Object value) {
        evaluation.texts(value).forEach(text -> changes.add(new Change(Key.EXPORTS, name, text)));
    }

    void write() {
        Output output = evaluation.output();
        for (Key table : changes.stream().map(Change::table).distinct().toList()) {
            byName(changes.stream().filter(it -> it.table() == table))
                    .forEach((name, texts) -> output.values(texts, Guard.ALWAYS)
                            .forEach(value -> output.later(draft -> draft.add(table, name, value))));
        }
    }
}
