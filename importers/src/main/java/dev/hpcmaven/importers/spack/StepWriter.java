package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Guarded;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes recorded steps as a descriptor's. */
final class StepWriter {
    private final Evaluation evaluation;
    private final Output output;

    StepWriter(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.output = evaluation.output();
    }

    void add(Key key, List<Step> steps) {
        for (Step step : merged(steps.stream()
                .flatMap(it -> it instanceof Step.Standard standard ? standard.spelt().stream() : Stream.of(it))
                .toList())) {
            evaluation.part(step.line(), step.guard(), () -> write(key, step));
        }
    }

    /** Joins the writes to one file, and repeats of a step under conditions that exclude each other. */
    private static List<Step> merged(List<Step> steps) {
        List<Step> merged = new ArrayList<>();
        for (Step step : steps) {
            int last = merged.size() - 1;
            if (last >= 0 && merged.get(last) instanceof Step.Edit one && step instanceof Step.Edit other) {
                String file =
                        one.operands().getOrDefault("write", one.operands().get("append"));
                if (file != null
                        && file.equals(other.operands().get("append"))
                        && one.guard().equals(other.guard())) {
                    Map<String, String> both = new LinkedHashMap<>(one.operands());
                    both.merge("text", requireNonNull(other.operands().get("text")), String::concat);
                    merged.set(last, new Step.Edit(one.guard(), one.line(), both));
                    continue;
                } else if (one.operands().equals(other.operands())
                        && !one.guard().meets(other.guard())) {
                    merged.set(last, new Step.Edit(one.guard().or(other.guard()), one.line(), one.operands()));
                    continue;
                }
            }
            merged.add(step);
        }
        return merged;
    }

    private void write(Key key, Step recorded) {
        String loop = recorded instanceof Step.Looped looped ? looped.search() : "";
        Step step = recorded instanceof Step.Looped looped ? looped.step() : recorded;
        for (Guarded<Searches.Case> part : evaluation.searches().split(step.guard(), loop)) {
            Value.Table table = table(step, part, loop);
            table = loop.isEmpty() ? table : table.with("for_each", loop);
            table = names(
                    table,
                    "if_found",
                    part.value().found().stream().filter(it -> !it.equals(loop)).toList());
            output.add(key, "", names(table, "unless_found", part.value().missing()), part.guard());
        }
    }

    private static Value.Table names(Value.Table table, String key, List<String> names) {
        return names.isEmpty() ? table : table.with(key, names.size() == 1 ? Value.of(names.get(0)) : Value.of(names));
    }

    private Value.Table table(Step step, Guarded<Searches.Case> part, String loop) {
        Value.Table table = Value.Table.EMPTY;
        if (step instanceof Step.Edit edit) {
            for (Map.Entry<String, String> operand : edit.operands().entrySet()) {
                table = table.with(
                        operand.getKey(), output.text(Searches.inLoop(operand.getValue(), loop), part.guard()));
            }
            return table;
        }
        Step.Run run = (Step.Run) step;
        table = table.with("run", new Value.Items(values(run.words(), part, loop)));
        if (!run.directory().equals(Actions.SOURCE)) {
            table = table.with(
                    "directory", output.text(Searches.inLoop(Actions.relative(run.directory()), loop), part.guard()));
        }
        Value.Table variables = Value.Table.EMPTY;
        for (Map.Entry<String, List<Guarded<String>>> variable : run.variables().entrySet()) {
            List<Value> values = values(variable.getValue(), part, loop);
            variables = variables.with(variable.getKey(), values.size() == 1 ? values.get(0) : new Value.Items(values));
        }
        table = variables.entries().isEmpty() ? table : table.with("env", variables);
        table = run.parallel() ? table.with("parallel", Value.of(true)) : table;
        return run.capture().isEmpty() ? table : table.with("capture", run.capture());
    }

    private List<Value> values(List<Guarded<String>> texts, Guarded<Searches.Case> part, String loop) {
        return output.values(
                texts.stream()
                        .map(it -> new Guarded<>(part.value().narrow(it.guard()), Searches.inLoop(it.value(), loop)))
                        .toList(),
                part.guard());
    }
}
