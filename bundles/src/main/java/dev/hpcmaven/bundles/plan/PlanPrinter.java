package dev.hpcmaven.bundles.plan;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Addresses;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows a plan to a person. */
public final class PlanPrinter {
    private PlanPrinter() {}

    public static List<String> print(Plan plan) {
        Instance instance = plan.instance();
        Addresses addresses = new Addresses(instance);
        List<String> lines = new ArrayList<>();
        lines.add(
                instance + instance.compiler().map(compiler -> " %" + compiler).orElse("") + " target="
                        + instance.target() + " (" + instance.descriptor().at() + ")");
        section(
                lines,
                "leftovers, which keep it from being built",
                instance.possible(instance.descriptor().leftovers()).stream().map(it -> it.at() + ": " + it.value()));
        section(
                lines,
                "depends",
                instance.links().stream()
                        .map(link -> link.to() + " " + link.types() + (link.to().isExternal() ? " external" : "")));
        section(
                lines,
                "source",
                Stream.concat(
                        plan.source().map(origin -> source(addresses, origin)).stream(),
                        plan.extraSources().stream()
                                .map(extra -> source(addresses, extra.origin())
                                        + (extra.keepsTop() ? " with its top folder" : "") + " into " + extra.path())));
        section(
                lines,
                "patches",
                plan.patches().stream()
                        .map(it -> addresses.name(it.origin()) + " -p" + it.strip()
                                + (it.directory().isEmpty() ? "" : " in " + it.directory())));
        section(lines, "environment", plan.environment().entrySet().stream().map(Object::toString));
        plan.stages()
                .forEach(stage ->
                        section(lines, stage.name(), stage.actions().stream().flatMap(PlanPrinter::action)));
        section(
                lines,
                "check",
                Stream.concat(
                        plan.requiredFiles().stream()
                                .map(file -> "exists: " + String.join(" or ", file.alternatives())),
                        plan.checks().stream().flatMap(PlanPrinter::action)));
        section(lines, "with -Dhpc.tests", plan.tests().stream().flatMap(PlanPrinter::action));
        section(lines, "also, if the machine's externals meet the condition", plan.undecided().stream());
        return lines;
    }

    private static String source(Addresses addresses, Origin origin) {
        return addresses.name(origin)
                + addresses.savedName(origin).map(name -> " saved as " + name).orElse("");
    }

    private static Stream<String> action(Action action) {
        if (action instanceof Action.Gated) {
            return Stream.concat(
                    Stream.of(action.gate() + ":"), action(action.ungated()).map("  "::concat));
        }
        if (action instanceof Action.Find find) {
            return Stream.of("find " + word(find.pattern())
                    + find.type().map(type -> " type " + type).orElse("") + "  # kept as {{capture." + find.capture()
                    + "}}");
        }
        if (action instanceof Action.Edit edit) {
            return Stream.of(IntStream.range(0, edit.operands().size())
                    .mapToObj(i -> edit.kind().keys().get(i) + " "
                            + word(edit.operands().get(i)))
                    .collect(joining(" ")));
        }
        Action.Command command = (Action.Command) action;
        List<String> words = new ArrayList<>();
        command.environment().forEach((name, value) -> words.add(name + "=" + word(value)));
        command.words().forEach(word -> words.add(word(word)));
        String directory = command.directory().toString();
        String line = (directory.isEmpty() ? "" : "cd " + word(command.directory()) + " && ")
                + String.join(words.size() > 5 ? " \\\n    " : " ", words)
                + (command.parallel() ? "  # in parallel" : "")
                + (command.capture().isEmpty() ? "" : "  # kept as {{capture." + command.capture() + "}}");
        return line.lines();
    }

    /** Quotes only what a reader could take for several words. */
    private static String word(Template word) {
        String text = word.toString();
        return text.matches("[^\\s'\"]+") ? text : Shell.quote(text);
    }

    private static void section(List<String> lines, String title, Stream<String> content) {
        List<String> indented = content.map(line -> "    " + line).toList();
        if (!indented.isEmpty()) {
            lines.add("  " + title + ":");
            lines.addAll(indented);
        }
    }
}
