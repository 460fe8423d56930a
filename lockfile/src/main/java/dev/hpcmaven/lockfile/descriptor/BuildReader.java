package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Build.Phase;
import dev.hpcmaven.lockfile.descriptor.Build.Tool;
import dev.hpcmaven.lockfile.spec.internal.Flags;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
            List.of("system", "env", "append", "paths", "flags", "lists", "parallel", "options", "steps");
    private static final List<String> TOOL_KEYS = List.of(
            "system",
            "env",
            "append",
            "paths",
            "flags",
            "lists",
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
    private static final Map<Tool, List<String>> WITHOUT_EFFECT = Map.of(
            Tool.PYTHON, List.of("objects", "in_source", "targets", "install_targets"),
            Tool.R, List.of("objects", "in_source", "targets", "install_targets"),
            Tool.PERL, List.of("objects", "in_source"));
    private static final List<String> FLAG_KINDS = Flags.KINDS;

    private final Entries entries;
    private final StepReader steps;

    BuildReader(Entries entries) {
        this.entries = entries;
        this.steps = new StepReader(entries);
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
            if (WITHOUT_EFFECT.getOrDefault(system, List.of()).contains(key)) {
                throw value.error("this key would have no effect with system = \"" + system + "\". Remove it.");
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
                system == Tool.SCRIPT ? steps.read(table.get("steps").list()) : List.of(),
                hooks(table, "before"),
                hooks(table, "instead"),
                hooks(table, "after"),
                table.at(),
                lists(table));
    }

    private List<Conditional<Assignment>> lists(Element build) {
        List<Conditional<Assignment>> items = entries.assignments(build.entries("lists"));
        for (Conditional<Assignment> item : items) {
            if (item.value().value().lookups().stream().anyMatch(it -> it.matches("(list|capture)\\..*"))) {
                throw item.at().error("an item of a list can look up neither a list nor what a step captures.");
            }
        }
        return items;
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
                steps.read(table.list("steps")),
                steps.read(table.list("tests")),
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
                table.find(phase.toString()).ifPresent(list -> hooks.put(phase, steps.read(list.list())));
            }
        });
        return hooks;
    }
}
