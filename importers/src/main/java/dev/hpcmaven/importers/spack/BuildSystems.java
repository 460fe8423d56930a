package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The build systems of a recipe that come across.
 *
 * @param main the descriptor's {@code system}: the one that the usual version has by default
 * @param others those that the variant {@code build_system} can choose instead, and whose commands become steps
 */
record BuildSystems(String main, List<String> others) {
    static final String VARIANT = "build_system";

    /** Those whose commands can be spelt as steps, with the tools that they run. */
    private static final Map<String, List<String>> MIXABLE = Map.of(
            "cmake", List.of("cmake", "make"),
            "autotools", List.of("make"),
            "meson", List.of("meson", "ninja"),
            "makefile", List.of(),
            "generic", List.of());

    /** Reads a {@code build_system} directive, and declares or fixes the variant. */
    static BuildSystems of(Evaluation evaluation, Directive directive, int line, Guard usual) {
        Variants variants = evaluation.conditions().variants();
        Map<String, Guard> allowed = new LinkedHashMap<>();
        evaluation.part(
                line,
                Guard.ALWAYS,
                () -> variants.collect(PyList.of(directive.arguments().positional()), Guard.ALWAYS, allowed));
        allowed.values().removeIf(Guard::never);
        String preferred = directive.text("default").orElse("");
        String main = allowed.keySet().stream()
                .min(Comparator.<String, Boolean>comparing(
                                it -> !requireNonNull(allowed.get(it)).meets(usual))
                        .thenComparing(it -> !Builder.supports(it))
                        .thenComparing(it -> !it.equals(preferred)))
                .orElse("generic");
        Guard any = where(allowed, allowed.keySet());
        evaluation.output().conflict(evaluation.name(), allowed.isEmpty() ? Guard.NEVER : any.not(), "");
        List<String> mixed =
                allowed.keySet().stream().filter(MIXABLE::containsKey).toList();
        if (mixed.size() < 2 || !mixed.contains(main) || !any.implies(where(allowed, mixed))) {
            variants.fix(VARIANT, main);
            evaluation
                    .output()
                    .leftover(
                            line,
                            "these builds need another build system",
                            any.and(allowed.getOrDefault(main, Guard.ALWAYS).not()));
            return new BuildSystems(main, List.of());
        }
        Map<String, Object> named = Map.of(
                "default",
                mixed.contains(preferred) ? preferred : main,
                "values",
                only(PyList.of(directive.arguments().positional()), mixed));
        variants.declare(new Directive(
                "variant", new Arguments(List.of(VARIANT), named), List.of(), Guard.ALWAYS, line, directive.folder()));
        return new BuildSystems(
                main, mixed.stream().filter(it -> !it.equals(main)).toList());
    }

    private static Guard where(Map<String, Guard> allowed, Collection<String> names) {
        return names.stream().map(it -> requireNonNull(allowed.get(it))).reduce(Guard.NEVER, Guard::or);
    }

    private static PyList only(PyList values, List<String> names) {
        return PyList.of(values.items().stream()
                .map(it -> it instanceof Variants.Sometimes some
                        ? new Variants.Sometimes(
                                only(PyList.of(some.values()), names).items(), some.when())
                        : it)
                .filter(it -> it instanceof Variants.Sometimes || names.contains(Py.str(it)))
                .toList());
    }

    List<String> all() {
        return Stream.concat(Stream.of(main), others.stream()).toList();
    }

    static List<String> tools(String system) {
        return requireNonNull(MIXABLE.get(system));
    }
}
