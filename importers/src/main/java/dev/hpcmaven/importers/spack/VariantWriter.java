package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.lockfile.descriptor.Variant;
import java.util.List;
import java.util.Optional;

/** Writes one variant, and the conflicts that keep its values to the builds that allow them. */
final class VariantWriter {
    private final Evaluation evaluation;
    private final Conditions conditions;
    private final Output output;
    private final int line;

    VariantWriter(Evaluation evaluation, int line) {
        this.evaluation = evaluation;
        this.conditions = evaluation.conditions();
        this.output = evaluation.output();
        this.line = line;
    }

    void write(Variants.Declared variant) {
        Variants variants = conditions.variants();
        Value.Table others = Value.Table.EMPTY;
        for (Variants.Declared other : variant.otherDefaults()) {
            Optional<String> versions = conditions
                    .asVersions(other.present())
                    .filter(any -> other.type() == variant.type()
                            && variant.type() != Variant.Type.MULTI
                            && !variant.directive().flag("_implied"));
            if (versions.isPresent()) {
                others = others.with(versions.get(), initial(other));
            } else {
                output.leftover(line, "a variant's default differs in these builds", other.present());
            }
        }
        if (variant.directive().flag("_implied")) {
            return;
        }
        Value.Table table = Value.Table.EMPTY.with("default", initial(variant));
        table = others.entries().isEmpty() ? table : table.with("default_for", others);
        if (variant.type() != Variant.Type.SWITCH && !variant.values().isEmpty()) {
            table = table.with("values", Value.of(List.copyOf(variant.values().keySet())));
        }
        table = variant.type() == Variant.Type.MULTI ? table.with("multi", Value.of(true)) : table;
        table = variant.directive().flag("sticky") ? table.with("sticky", Value.of(true)) : table;
        List<When> whens = widened(variant);
        table = table.when(whens.size() == 1 ? whens.get(0) : When.ALWAYS);
        String description = Output.prose(
                variant.directive().find(2, "description").map(Py::str).orElse(""));
        Value entry = description.isEmpty() ? table : table.with("description", description);
        output.later(draft -> draft.put(Key.VARIANTS, variant.name(), entry));
        variant.values()
                .forEach((value, allowed) -> output.conflict(
                        evaluation.name(),
                        allowed.always()
                                ? Guard.NEVER
                                : variants.has(variant.name(), value).and(allowed.not()),
                        ""));
        List<Guard> groups = variant.groups().stream()
                .map(group -> group.stream()
                        .map(it -> variants.has(variant.name(), it))
                        .reduce(Guard.NEVER, Guard::or))
                .toList();
        for (int i = 1; i < groups.size(); i++) {
            // What a spec asks for replaces a default such as "none", so that needs no rule.
            Guard earlier = groups.subList(0, i).stream().reduce(Guard.NEVER, Guard::or);
            boolean replaced = groups.size() == 2
                    && variant.groups().contains(variant.defaults())
                    && variant.plain().containsAll(variant.defaults());
            output.conflict(evaluation.name(), replaced ? Guard.NEVER : earlier.and(groups.get(i)), "");
        }
    }

    private static Value initial(Variants.Declared variant) {
        String first = variant.defaults().stream().findFirst().orElse("");
        return switch (variant.type()) {
            case SWITCH -> Value.of(first.equals("true"));
            case INTEGER -> Value.of(Long.parseLong(first));
            case TEXT -> Value.of(first);
            case MULTI -> Value.of(variant.defaults());
        };
    }

    private List<When> widened(Variants.Declared variant) {
        List<When> whens = output.when(variant.present(), Guard.ALWAYS);
        if (whens.size() > 1) {
            output.leftover(
                    line,
                    "a variant's condition is too involved to write",
                    variant.present().not());
        }
        return whens;
    }
}
