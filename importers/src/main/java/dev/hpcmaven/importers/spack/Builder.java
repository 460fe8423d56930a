package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The methods of a recipe that build it with one of its build systems, for the builds that use that system. */
final class Builder {
    private static final Map<String, String> BUILDERS = Map.of(
            "cmake",
            "CMakeBuilder",
            "autotools",
            "AutotoolsBuilder",
            "meson",
            "MesonBuilder",
            "makefile",
            "MakefileBuilder",
            "generic",
            "GenericBuilder",
            "bundle",
            "BundleBuilder",
            "python_pip",
            "PythonPipBuilder",
            "r",
            "RBuilder",
            "perl",
            "PerlBuilder");

    private final Evaluation evaluation;
    private final Interpreter in;
    private final PyClass main;
    private final Guard where;
    private final PyInstance self;
    private final PyInstance builder;
    private final List<PyClass.Hook> hooks = new ArrayList<>();

    /** Where the recipe has a builder class, that goes before the package for the phases, and alone brings hooks. */
    Builder(Evaluation evaluation, PyClass main, String system, Guard where) {
        this.evaluation = evaluation;
        this.in = evaluation.in();
        this.main = main;
        this.where = where;
        String name = BUILDERS.getOrDefault(system, "Builder");
        PyClass standard = main.lineage().stream()
                .map(type -> type.members().get(name))
                .filter(PyClass.class::isInstance)
                .map(PyClass.class::cast)
                .findFirst()
                .orElseGet(() -> (PyClass) evaluation.global(name).orElseThrow());
        PyClass own = main.lineage().stream()
                .flatMap(type -> type.beside(name).stream())
                .filter(it -> !standard.lineage().contains(it))
                .findFirst()
                .orElse(standard);
        own.lineage().stream()
                .flatMap(type -> type.directives().stream())
                .filter(it -> it.kind().equals("_leftover"))
                .forEach(it ->
                        evaluation.output().leftover(own.line(), it.arguments().text(0) + " is not supported", where));
        List<PyClass> base = ((PyClass) evaluation.global("PackageBase").orElseThrow()).lineage();
        List<PyClass> recipe =
                main.lineage().stream().filter(it -> !base.contains(it)).toList();
        List<PyClass> asPackage = Stream.of(recipe, own.lineage(), standard.lineage(), base)
                .flatMap(List::stream)
                .distinct()
                .toList();
        List<PyClass> asBuilder = own.equals(standard)
                ? asPackage
                : Stream.of(own.lineage(), standard.lineage(), recipe, base)
                        .flatMap(List::stream)
                        .distinct()
                        .toList();
        this.self = evaluation.instance(asPackage);
        this.builder = evaluation.instance(asBuilder);
        asBuilder.stream()
                .filter(it -> own.equals(standard) || !recipe.contains(it))
                .forEach(type -> hooks.addAll(0, type.hooks()));
    }

    static boolean supports(String system) {
        return BUILDERS.containsKey(system);
    }

    /** The package, with the builder's methods behind its own. */
    PyInstance self() {
        return self;
    }

    PyInstance builder() {
        return builder;
    }

    /** Sets the flags and variables of the build. */
    void prepare() {
        evaluation.become(self);
        call(builder, "_handle_flags");
        call(builder, "setup_build_environment", evaluation.actions().environment());
    }

    /** The steps of each phase and of the hooks around it, in order. */
    Map<String, List<Step>> steps() {
        evaluation.become(self);
        Actions actions = evaluation.actions();
        Map<String, List<Step>> steps = new LinkedHashMap<>();
        steps.put("patch", actions.record(() -> call(self, "patch")));
        evaluation.part(main.line(), where, () -> {
            for (Guarded<Object> phase : in.list(builder.attribute("phases")).entries(in.path())) {
                if (!in.path().implies(phase.guard())) {
                    throw PyException.unsupported("a conditional phase");
                }
                String name = Py.text(phase.value());
                steps.put("before " + name, actions.record(() -> hooks("run_before", name)));
                steps.put(
                        name,
                        actions.record(() -> call(builder, name, self, evaluation.spec(), self.attribute("prefix"))));
                steps.put("after " + name, actions.record(() -> hooks("run_after", name)));
            }
        });
        return steps;
    }

    /** The steps that Spack adds when it is asked to test the package. */
    List<Step> tests() {
        evaluation.become(self);
        self.assign("run_tests", true);
        return evaluation.actions().record(() -> {
            call(builder, "_run_tests");
            hooks.stream()
                    .filter(hook -> Py.kind(hook.function()).equals("_with_attributes"))
                    .forEach(this::run);
        });
    }

    private void call(PyInstance object, String method, Object... arguments) {
        evaluation.part(main.line(), where, () -> in.call(object.attribute(method), Arguments.of(arguments)));
    }

    private void hooks(String kind, String phase) {
        hooks.stream()
                .filter(hook -> hook.kind().equals(kind) && hook.phase().equals(phase))
                .forEach(this::run);
    }

    private void run(PyClass.Hook hook) {
        evaluation.part(
                hook.line(),
                where,
                () -> evaluation.part(
                        0,
                        evaluation.spec().satisfies(hook.condition()),
                        () -> in.call(builder.bind(hook.function(), hook.owner()), Arguments.of())));
    }
}
