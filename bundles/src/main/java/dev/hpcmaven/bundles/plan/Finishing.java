package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.bundles.plan.internal.Driver;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What follows the install of an interpreter or of a package that runs on one, whatever its build system. */
record Finishing(Instance instance, Layout layout) {
    /** No descriptor can name these captures. */
    private static final String FILES = "installed files";

    private static final String PROGRAM = "their interpreter";

    List<Action> actions() {
        if (instance.descriptor().build().system() == Build.Tool.UNPACK || instance.isTaken()) {
            return List.of();
        }
        String prefix = layout.prefix(instance);
        return Stream.concat(
                        run(
                                Interpreter.PYTHON,
                                prefix + "/lib*/python3*",
                                "-S",
                                Driver.PYTHON_BYTECODE.path(instance, layout),
                                prefix),
                        run(
                                Interpreter.R,
                                prefix + "/**/*.rdx",
                                "--vanilla",
                                "--no-echo",
                                "--file=" + Driver.R_DATABASES.path(instance, layout),
                                "--args",
                                prefix,
                                layout.root()))
                .toList();
    }

    /** Runs the interpreter, if the package has files for it. One with a hand-written descriptor may lack the program. */
    private Stream<Action> run(Interpreter language, String files, String... arguments) {
        return Instance.closure(List.of(instance), Instance::runtimeNeeds).stream()
                .filter(language::is)
                .limit(1)
                .map(interpreter -> language.command(interpreter, layout))
                .flatMap(command -> Stream.of(
                        new Action.Find(word(files), Optional.empty(), FILES, at()),
                        new Action.Find(word(command), Optional.empty(), PROGRAM, at()),
                        new Action.Gated(
                                new Action.Command(
                                        Stream.concat(Stream.of(command), Stream.of(arguments))
                                                .map(this::word)
                                                .toList(),
                                        word(""),
                                        Map.of(),
                                        false,
                                        "",
                                        at()),
                                new Step.Gate(List.of(FILES, PROGRAM), List.of(), ""),
                                at())));
    }

    private Template word(String text) {
        return Template.literal(text, at());
    }

    private Location at() {
        return instance.descriptor().build().at();
    }
}
