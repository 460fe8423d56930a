package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.lockfile.spec.Target;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code spec.target}, or one of its ancestors.
 *
 * @param text a processor's name, or the hole for the target or its architecture
 */
record TargetValue(Evaluation evaluation, String text) implements PyObject {
    /** The first target that has each processor feature which recipes ask about. */
    private static final Map<String, Target> FEATURES = Map.of(
            "mmx|sse2?",
            Target.X86_64,
            "sse3|ssse3|sse4_[12]|popcnt",
            Target.X86_64_V2,
            "avx2?|fma|f16c|bmi[12]",
            Target.X86_64_V3,
            "avx512(f|bw|cd|dq|vl)?",
            Target.X86_64_V4,
            "neon|asimd",
            Target.AARCH64,
            "sve",
            Target.NEOVERSE_V1);

    /** In the order of Spack's archspec. */
    private static final Map<String, String> ANCESTORS = Map.of(
            "x86_64", "",
            "x86_64_v2", "x86_64",
            "x86_64_v3", "x86_64_v2 x86_64",
            "x86_64_v4", "x86_64_v3 x86_64_v2 x86_64",
            "aarch64", "",
            "neoverse_n1", "cortex_a72 armv8.2a aarch64 armv8.1a",
            "neoverse_v1", "neoverse_n1 armv8.4a cortex_a72 armv8.2a aarch64 armv8.1a armv8.3a",
            "neoverse_v2", "neoverse_n1 armv9.0a cortex_a72 armv8.2a aarch64 armv8.1a armv8.5a armv8.4a armv8.3a");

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
            case "features", "microarchitecture", "generic" -> this;
            case "lower", "startswith" -> in.attribute(text, name);
            case "vendor" -> in.eachKnown(text, it -> Py.text(it).matches("(neoverse|cortex).*") ? "ARM" : "generic");
            case "ancestors" -> in.eachKnown(text, it -> ancestors(Py.text(it)));
            default -> throw PyException.unsupported(kind() + "." + name);
        };
    }

    private PyList ancestors(String name) {
        String names = ANCESTORS.get(name);
        if (names == null) {
            throw PyException.unsupported("the ancestors of " + name);
        }
        return PyList.of(Stream.of(names.split(" "))
                .filter(it -> !it.isEmpty())
                .map(it -> new TargetValue(evaluation, it))
                .toList());
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        if (!operator.equals("contains")) {
            return null;
        } else if (!Py.isOpen(text)) {
            throw PyException.unsupported("the features of " + text);
        }
        return Choice.of(evaluation
                .conditions()
                .target(cpu -> FEATURES.entrySet().stream()
                        .anyMatch(it -> Py.text(other).matches(it.getKey()) && cpu.matches(it.getValue() + ":"))));
    }

    @Override
    public Object plain() {
        return text;
    }
}
