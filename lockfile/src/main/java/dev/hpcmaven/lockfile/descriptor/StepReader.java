package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.descriptor.Step.EditKind;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the steps of {@code [build]} and {@code [check]}. */
final class StepReader {
    private static final List<String> KINDS = List.of(
            "run", "shell", "replace", "copy", "symlink", "remove", "chmod", "filter", "mkdir", "write", "append",
            "find");
    private static final List<String> GATE_KEYS = List.of("if_found", "unless_found", "for_each");

    private final Entries entries;

    StepReader(Entries entries) {
        this.entries = entries;
    }

    List<Conditional<Step>> read(List<Element> steps) {
        return steps.stream().map(this::step).toList();
    }

    private Conditional<Step> step(Element step) {
        Set<String> keys = step.entries().keySet();
        String kind = KINDS.stream()
                .filter(keys::contains)
                .findFirst()
                .orElseThrow(
                        () -> step.error("a step needs one of " + String.join(", ", KINDS) + "; found " + keys + "."));
        return switch (kind) {
            case "run" -> gated(step, List.of("run", "directory", "env", "parallel", "capture"), this::run);
            case "shell" -> gated(step, List.of("shell", "directory", "env", "parallel"), this::shell);
            case "find" -> gated(step, List.of("find", "type", "capture"), this::find);
            default -> {
                boolean regex = keys.contains("regex") && (kind.equals("replace") || kind.equals("filter"));
                EditKind edit = EditKind.valueOf(kind.toUpperCase(Locale.ROOT) + (regex ? "_REGEX" : ""));
                yield gated(step, edit.keys(), it -> edit(edit, it));
            }
        };
    }

    private Conditional<Step> gated(Element step, List<String> keys, Function<Element, Step> reader) {
        return entries.conditional(
                step, Stream.concat(keys.stream(), GATE_KEYS.stream()).toList(), it -> {
                    Step.Gate gate = new Step.Gate(
                            it.list("if_found").stream().map(StepReader::name).toList(),
                            it.list("unless_found").stream()
                                    .map(StepReader::name)
                                    .toList(),
                            it.find("for_each").map(StepReader::name).orElse(""));
                    return gate.equals(Step.Gate.OPEN) ? reader.apply(it) : new Step.Gated(reader.apply(it), gate);
                });
    }

    private static String name(Element name) {
        return Entries.identifier(name.string(), name);
    }

    private Step find(Element step) {
        return new Step.Find(
                entries.template(step.get("find")),
                step.find("type").map(type -> type.constant(Step.FileType.class, "type of file")),
                name(step.get("capture")));
    }

    private Step run(Element step) {
        Element command = step.get("run");
        if (!command.isList() || command.list().isEmpty()) {
            throw command.error("expected a list of a program and its arguments, such as [\"make\", \"install\"]."
                    + " For a command line, use shell = \"...\".");
        }
        String capture = step.find("capture").map(StepReader::name).orElse("");
        return new Step.Run(entries.templates(command.list()), setting(step), capture);
    }

    private Step shell(Element step) {
        Element text = step.get("shell");
        Matcher lookup = Pattern.compile("\\{\\{\\s*(prefix|version|jobs|(dep|variant|capture)\\.[\\w.-]+)\\s*}}")
                .matcher(text.string());
        if (lookup.find()) {
            throw text.error("shell text gets no look-ups, so that a value can never become a command. Add"
                    + " env = { VALUE = \"" + lookup.group() + "\" } to the step and write \"$VALUE\".");
        }
        return new Step.Shell(text.string(), setting(step), text.at());
    }

    private Step edit(EditKind kind, Element step) {
        List<Template> operands =
                kind.keys().stream().map(step::get).map(entries::template).toList();
        if (kind.keys().contains("regex") && operands.get(1).lookups().isEmpty()) {
            step.get("regex").parse(Entries::regex);
        }
        if (kind == EditKind.CHMOD && !step.get("mode").string().matches("0?[0-7]{3}")) {
            throw step.get("mode").error("expected three octal digits, such as \"755\".");
        }
        return new Step.Edit(kind, operands);
    }

    private Step.Setting setting(Element step) {
        return new Step.Setting(
                step.find("directory").map(entries::template).orElse(Template.literal("", step.at())),
                entries.assignments(step.entries("env")),
                step.flag("parallel", false));
    }
}
