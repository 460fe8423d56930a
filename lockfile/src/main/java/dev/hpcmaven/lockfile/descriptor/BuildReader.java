package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Build.Phase;
import dev.hpcmaven.lockfile.descriptor.Build.Tool;
import dev.hpcmaven.lockfile.descriptor.Step.EditKind;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code [build]} and {@code [check]}. */
final class BuildReader {
    static final Build NOTHING = new Build(
            Tool.SCRIPT,
            List.of(),
            List.of(),
            Optional.empty(),
            true,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            new Location("", 0, ""));

    private static final List<String> SCRIPT_KEYS =
            List.of("system", "env", "append", "paths", "flags", "parallel", "options", "steps");
    private static final List<String> TOOL_KEYS = List.of(
            "system",
            "env",
            "append",
            "paths",
            "flags",
            "parallel",
            "options",
            "directory",
            "objects",
            "in_source",
            "args",
            "targets",
            "install_targets",
            "before",
            "instead",
            "after");
    private static final List<String> STEP_KINDS = List.of(
            "run", "shell", "replace", "copy", "symlink", "remove", "chmod", "filter", "mkdir", "write", "append");
    private static final List<String> FLAG_KINDS =
            List.of("cppflags", "cflags", "cxxflags", "fflags", "ldflags", "ldlibs");

    private final Entries entries;

    BuildReader(Entries entries) {
        this.entries = entries;
    }

    Build build(Element table) {
        table.allow(Stream.concat(SCRIPT_KEYS.stream(), TOOL_KEYS.stream()).toList());
        Tool system = table.get("system").constant(Tool.class, "build system");
        table.entries().forEach((key, value) -> {
            if (system == Tool.SCRIPT && !SCRIPT_KEYS.contains(key)) {
                throw value.error("system = \"script\" runs only its steps, so this key would have no effect.");
            }
            if (system != Tool.SCRIPT && !TOOL_KEYS.contains(key)) {
                throw value.error("only system = \"script\" runs steps. Put them under [build.before] or"
                        + " [build.after], as configure, build or install.");
            }
        });
        return new Build(
                system,
                entries.values(table.list("directory"), "value", this::folder),
                entries.templates(table.list("objects")),
                table.find("in_source").map(Element::bool),
                table.flag("parallel", true),
                entries.values(table.list("options"), "value", option -> option.constant(Build.Option.class, "option")),
                entries.templates(table.list("args")),
                entries.templates(table.list("targets")),
                entries.templates(table.list("install_targets")),
                Stream.concat(entries.variables(table, "").stream(), flags(table).stream())
                        .toList(),
                system == Tool.SCRIPT ? steps(table.get("steps").list()) : List.of(),
                hooks(table, "before"),
                hooks(table, "instead"),
                hooks(table, "after"),
                table.at());
    }

    private Template folder(Element path) {
        path.parse(Entries::innerPath);
        return entries.template(path);
    }

    /** The compiler's wrappers read them from variables. */
    private List<Conditional<Assignment>> flags(Element build) {
        build.find("flags").ifPresent(table -> table.allow(FLAG_KINDS));
        return entries.assignments(
                build.entries("flags"), Assignment.Mode.APPEND, kind -> "HPC_" + kind.toUpperCase(Locale.ROOT));
    }

    Descriptor.Check check(Element table) {
        table.allow("files", "steps", "tests", "libraries", "undeclared", "varies");
        return new Descriptor.Check(
                entries.values(
                        table.list("files"),
                        "value",
                        any -> any.list().stream().map(entries::template).toList()),
                steps(table.list("steps")),
                steps(table.list("tests")),
                entries.values(table.list("libraries"), "value", Element::string),
                table.list("varies").stream()
                        .map(entry -> entries.conditional(
                                entry,
                                List.of("file", "reason"),
                                it -> new Descriptor.Varying(
                                        it.get("file").string(),
                                        it.get("reason").string())))
                        .toList(),
                table.find("undeclared")
                        .map(it -> it.constant(Descriptor.Undeclared.class, "policy"))
                        .orElse(Descriptor.Undeclared.REFUSE));
    }

    private Map<Phase, List<Conditional<Step>>> hooks(Element build, String key) {
        Map<Phase, List<Conditional<Step>>> hooks = new EnumMap<>(Phase.class);
        build.find(key).ifPresent(table -> {
            table.allow(Arrays.stream(Phase.values()).map(Phase::toString).toList());
            for (Phase phase : Phase.values()) {
                table.find(phase.toString()).ifPresent(steps -> hooks.put(phase, steps(steps.list())));
            }
        });
        return hooks;
    }

    private List<Conditional<Step>> steps(List<Element> steps) {
        return steps.stream().map(this::step).toList();
    }

    private Conditional<Step> step(Element step) {
        Set<String> keys = step.entries().keySet();
        String kind = STEP_KINDS.stream()
                .filter(keys::contains)
                .findFirst()
                .orElseThrow(() ->
                        step.error("a step needs one of " + String.join(", ", STEP_KINDS) + "; found " + keys + "."));
        return switch (kind) {
            case "run" ->
                entries.conditional(step, List.of("run", "directory", "env", "parallel", "capture"), this::run);
            case "shell" -> entries.conditional(step, List.of("shell", "directory", "env", "parallel"), this::shell);
            default -> {
                boolean regex = keys.contains("regex") && (kind.equals("replace") || kind.equals("filter"));
                EditKind edit = EditKind.valueOf(kind.toUpperCase(Locale.ROOT) + (regex ? "_REGEX" : ""));
                yield entries.conditional(step, edit.keys(), it -> edit(edit, it));
            }
        };
    }

    private Step run(Element step) {
        Element command = step.get("run");
        if (!command.isList() || command.list().isEmpty()) {
            throw command.error("expected a list of a program and its arguments, such as [\"make\", \"install\"]."
                    + " For a command line, use shell = \"...\".");
        }
        String capture = step.find("capture")
                .map(name -> Entries.identifier(name.string(), name))
                .orElse("");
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
