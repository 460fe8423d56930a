package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.internal.Microarchitecture;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code spec.target}, or one of its ancestors.
 *
 * @param text a processor's name, or the hole for the target or its architecture
 */
record TargetValue(Evaluation evaluation, String text) implements PyObject {
    /** Other names by which recipes may ask for a feature, and patterns for the features that they stand for. */
    private static final Map<String, String> ALIASES =
            Map.of("sse3", "s?sse3", "avx512", "avx512(f|vl|bw|dq|cd)", "sse4.1", "sse4_1", "sse4.2", "sse4_2");

    @Override
    public String kind() {
        return "spec.target";
    }

    @Override
    public Object attribute(String name) {
        Interpreter in = evaluation.in();
        return switch (name) {
            case "family" -> new TargetValue(evaluation, Py.hole("architecture"));
            case "name" -> text;
            case "features", "microarchitecture" -> this;
            case "generic" ->
                in.eachKnown(
                        text,
                        it -> new TargetValue(
                                evaluation,
                                Microarchitecture.of(named(it)).generic().toString()));
            case "lower", "startswith" -> in.attribute(text, name);
            case "vendor" ->
                in.eachKnown(text, it -> Microarchitecture.of(named(it)).vendor());
            case "ancestors" -> in.eachKnown(text, it -> ancestors(named(it)));
            default -> throw PyException.unsupported(kind() + "." + name);
        };
    }

    private static Target named(Object name) {
        return Stream.of(Target.values())
                .filter(it -> it.toString().equals(Py.text(name)))
                .findFirst()
                .orElseThrow(() -> PyException.unsupported("the processor " + Py.text(name)));
    }

    private PyList ancestors(Target target) {
        return PyList.of(target.ancestors().stream()
                .map(it -> new TargetValue(evaluation, it.toString()))
                .toList());
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        if (!operator.equals("contains")) {
            return null;
        }
        return Py.isOpen(text)
                ? Choice.of(evaluation.conditions().target(cpu -> has(cpu, Py.text(other))))
                : has(named(text), Py.text(other));
    }

    private static boolean has(Target cpu, String feature) {
        String pattern = ALIASES.getOrDefault(feature, Pattern.quote(feature));
        return feature.equals("neon")
                ? cpu.platform() == Platform.AARCH64
                : Microarchitecture.of(cpu).features().stream().anyMatch(it -> it.matches(pattern));
    }

    @Override
    public Object plain() {
        return text;
    }
}
