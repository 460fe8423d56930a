package dev.hpcmaven.importers.rpm;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.importers.merge.Shared;
import dev.hpcmaven.importers.shell.Script;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One step for a shell section in all cells. What only some cells run is guarded by a variable, which the step sets
 * under their condition.
 */
final class SectionStep {
    private final Matrix matrix;
    private final Map<String, Value> env = new TreeMap<>();
    private final StringBuilder text = new StringBuilder();

    private SectionStep(Matrix matrix) {
        this.matrix = matrix;
    }

    /** None if the section has no command. */
    static Optional<Value.Table> of(String section, List<CellBuild> cells, Matrix matrix) {
        SectionStep step = new SectionStep(matrix);
        step.statements(cells.stream()
                .map(cell -> cell.script(section).stream()
                        .filter(it -> !it.isBlank())
                        .toList())
                .toList());
        if (step.text.isEmpty()) {
            return Optional.empty();
        }
        Script script = new Script(step.text.toString());
        Set<String> read = script.reads();
        List<List<Map.Entry<String, String>>> variables = cells.stream()
                .map(cell -> List.copyOf(cell.variables().entrySet()))
                .toList();
        for (Shared<Map.Entry<String, String>> variable : Shared.union(variables)) {
            if (read.contains(variable.item().getKey())) {
                Value value = Value.of(variable.item().getValue());
                step.env.put(
                        variable.item().getKey(),
                        Value.conditional("value", value, matrix.condition(variable.owners())));
            }
        }
        if (step.text.indexOf("RPM_BUILD_ROOT") >= 0) {
            step.env.put("RPM_BUILD_ROOT", Value.of(RpmFormat.STAGE));
        }
        Value.Table table = script.step(step.env, true);
        String folder = cells.get(0).folder();
        return Optional.of(folder.isEmpty() ? table : table.with("directory", folder));
    }

    private void statements(List<List<String>> cells) {
        List<List<String>> heads = cells.stream()
                .map(statements -> statements.stream().map(SectionStep::head).toList())
                .toList();
        int[] next = new int[cells.size()];
        List<Shared<String>> merged = new ArrayList<>();
        for (Shared<String> head : Shared.align(heads)) {
            List<List<String>> forms = IntStream.range(0, cells.size())
                    .mapToObj(i -> head.owners().get(i) ? List.of(cells.get(i).get(next[i]++)) : List.<String>of())
                    .toList();
            merged.addAll(arguments(forms, head.owners())
                    .map(joined -> List.of(new Shared<>(joined, head.owners())))
                    .orElseGet(() -> Shared.union(forms)));
        }
        int start = 0;
        for (int end = 1; end <= merged.size(); end++) {
            if (end == merged.size()
                    || !merged.get(end).owners().equals(merged.get(start).owners())) {
                block(merged.subList(start, end));
                start = end;
            }
        }
    }

    /** Forms of a command that goes on over several lines are matched by its first line. */
    private static String head(String statement) {
        return statement.contains("\\\n") ? statement.substring(0, statement.indexOf('\n')) : statement;
    }

    /** One command for all its forms, if these differ only in whole lines of arguments. */
    private Optional<String> arguments(List<List<String>> forms, BitSet owners) {
        List<Shared<String>> lines = Shared.align(forms.stream()
                .map(form -> form.stream().flatMap(String::lines).toList())
                .toList());
        boolean plain = lines.stream()
                .allMatch(line -> line.owners().equals(owners)
                        || (line.item().endsWith("\\")
                                && new Script(line.item().replaceAll("\\$\\{\\w+}|\\\\$", "") + ";")
                                        .syntax()
                                        .matches("[^;&|<>(){}`]*;")));
        boolean simple = forms.stream()
                .flatMap(List::stream)
                .allMatch(form -> !form.contains("<<") && form.lines().allMatch(SectionStep::closesItsQuotes));
        if (!plain || !simple) {
            return Optional.empty();
        }
        return Optional.of(lines.stream()
                .map(line -> line.owners().equals(owners)
                        ? line.item()
                        : line.item()
                                .replaceFirst("^(\\s*)(.*?)\\s*\\\\$", "$1\\${" + flag(line.owners()) + ":+$2} \\\\"))
                .collect(joining("\n")));
    }

    private static boolean closesItsQuotes(String line) {
        return new Script(line.replaceFirst("\\\\$", "") + ";").syntax().endsWith(";");
    }

    private void block(List<Shared<String>> statements) {
        BitSet owners = statements.get(0).owners();
        boolean guarded = !matrix.isAll(owners);
        if (guarded && statements.stream().allMatch(it -> it.item().strip().startsWith("#"))) {
            return;
        }
        text.append(guarded ? "if [ -n \"$" + flag(owners) + "\" ]; then\n" : "");
        for (Shared<String> statement : statements) {
            text.append(guarded && !statement.item().contains("<<") ? "  " : "")
                    .append(statement.item())
                    .append('\n');
        }
        text.append(guarded ? "fi\n" : "");
    }

    private String flag(BitSet owners) {
        When when = matrix.condition(owners);
        String name = Stream.of(
                        word("WHEN_", "_", when.when()),
                        word("WHEN_", "_OR_", when.whenAny()),
                        word("UNLESS_", "_", when.unless()),
                        word("UNLESS_", "_OR_", when.unlessAny()))
                .filter(it -> !it.isEmpty())
                .collect(joining("_"));
        env.put(name, Value.conditional("value", Value.of("yes"), when));
        return name;
    }

    private static String word(String start, String separator, List<String> specs) {
        String text =
                String.join(separator, specs).replaceAll("[%^:]|target=", "").replaceAll("\\W", "_");
        return text.isEmpty() ? "" : start + text.toUpperCase(Locale.ROOT);
    }
}
