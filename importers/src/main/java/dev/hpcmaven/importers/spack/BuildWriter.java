package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.lockfile.descriptor.Build;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Lays recorded steps out as a {@code [build]} table, leaving to the descriptor's build system what it does anyway. */
final class BuildWriter {
    /** A phase of the descriptor, and its keys. */
    private record Stage(String name, Key before, Key instead, Key after, Key words) {}

    private static final List<Stage> STAGES = List.of(
            new Stage("configure", Key.BEFORE_CONFIGURE, Key.INSTEAD_CONFIGURE, Key.AFTER_CONFIGURE, Key.ARGS),
            new Stage("build", Key.BEFORE_BUILD, Key.INSTEAD_BUILD, Key.AFTER_BUILD, Key.TARGETS),
            new Stage("install", Key.BEFORE_INSTALL, Key.INSTEAD_INSTALL, Key.AFTER_INSTALL, Key.INSTALL_TARGETS));

    /** Spack does in one phase what takes a descriptor two. */
    private static final Stage WHEEL =
            new Stage("install", Key.BEFORE_BUILD, Key.INSTEAD_INSTALL, Key.AFTER_INSTALL, Key.ARGS);

    private static final Stage R_INSTALL =
            new Stage("install", Key.BEFORE_INSTALL, Key.INSTEAD_INSTALL, Key.AFTER_INSTALL, Key.ARGS);

    private static final Map<String, Build.Tool> LANGUAGES =
            Map.of(Pip.SYSTEM, Build.Tool.PYTHON, "r", Build.Tool.R, "perl", Build.Tool.PERL);

    private static final Value.Table NOTHING = Value.Table.EMPTY.with("run", Value.of(List.of("true")));

    private static final Map<String, String> FOLDERS =
            Map.of("cmake", "root_cmakelists_dir", "autotools", "configure_directory", "meson", "root_mesonlists_dir");

    private final Evaluation evaluation;
    private final Output output;
    private final StepWriter writer;
    private final String system;
    private final PyInstance builder;
    private final Guard used;
    private final List<Stage> stages;

    /** {@code used} is where the package is built with this system. */
    BuildWriter(Evaluation evaluation, String system, PyInstance builder, Guard used) {
        this.used = used;
        this.evaluation = evaluation;
        this.output = evaluation.output();
        this.writer = new StepWriter(evaluation);
        this.system = system;
        this.builder = builder;
        Build.Tool tool = FOLDERS.containsKey(system)
                ? Build.Tool.valueOf(system.toUpperCase(Locale.ROOT))
                : LANGUAGES.getOrDefault(system, Build.Tool.SCRIPT);
        this.stages = switch (tool) {
            case SCRIPT -> List.of();
            case PYTHON -> List.of(WHEEL);
            case R -> List.of(R_INSTALL);
            default -> STAGES;
        };
        if (tool == Build.Tool.CMAKE && builder.find("generator").orElse("").equals("Ninja")) {
            tool = Build.Tool.CMAKE_NINJA;
        }
        output.set(Key.SYSTEM, Value.of(tool.toString()));
        tool.needs().forEach(name -> evaluation.dependencies().implied(name, Guard.ALWAYS));
        if (tool == Build.Tool.SCRIPT) {
            output.set(Key.STEPS, new Value.Items(List.of()));
        }
    }

    /** Takes the steps of Spack's phases and of the hooks around them, in order, and those of the other build systems. */
    void write(Map<String, List<Step>> phases, List<Step> others) {
        if (stages.isEmpty()) {
            writer.add(Key.STEPS, phases.values().stream().flatMap(List::stream).toList());
            writer.add(Key.STEPS, others);
            return;
        }
        if (FOLDERS.containsKey(system)) {
            folders();
        } else if (system.equals(Pip.SYSTEM)) {
            sourceFolder("build_directory");
        }
        int next = 0;
        for (Map.Entry<String, List<Step>> phase : phases.entrySet()) {
            String name = phase.getKey().equals(system) ? "configure" : phase.getKey();
            int at = stages.stream().map(Stage::name).toList().indexOf(name);
            if (at >= next) {
                stages.subList(next, at).forEach(skipped -> stage(skipped, List.of()));
                stage(stages.get(at), phase.getValue());
                next = at + 1;
            } else {
                boolean before = next == 0
                        || (next < stages.size()
                                && name.equals("before " + stages.get(next).name()));
                writer.add(
                        before
                                ? stages.get(next).before()
                                : stages.get(next - 1).after(),
                        phase.getValue());
            }
        }
        stages.subList(next, stages.size()).forEach(skipped -> stage(skipped, List.of()));
        if (!used.always()) {
            stages.forEach(stage -> output.add(stage.instead(), "", NOTHING, used.not()));
            writer.add(Key.INSTEAD_INSTALL, others);
        }
    }

    private void folders() {
        List<Guarded<String>> source = sourceFolder(requireNonNull(FOLDERS.get(system)));
        List<Guarded<String>> objects = folder("build_directory");
        if (!system.equals("autotools") || !objects.equals(source)) {
            folder(
                    Key.OBJECTS,
                    objects.stream()
                            .filter(it ->
                                    system.equals("autotools") || !it.value().equals(Py.hole("build")))
                            .toList());
        }
    }

    private List<Guarded<String>> sourceFolder(String attribute) {
        List<Guarded<String>> source = folder(attribute);
        if (source.stream().anyMatch(it -> it.value().matches("/.*|(.*/)?\\.\\.(/.*)?"))) {
            throw PyException.unsupported("build files outside the source");
        }
        folder(
                Key.DIRECTORY,
                source.stream().filter(it -> !it.value().equals(".")).toList());
        return source;
    }

    private List<Guarded<String>> folder(String attribute) {
        return evaluation.texts(builder.attribute(attribute)).stream()
                .map(it -> new Guarded<>(
                        it.guard(),
                        Actions.relative(Actions.normal(Actions.join(List.of(Actions.SOURCE, it.value()))))))
                .toList();
    }

    private void folder(Key key, List<Guarded<String>> paths) {
        List<Value> values = output.values(paths, Guard.ALWAYS);
        if (!values.isEmpty()) {
            output.set(key, values.size() == 1 ? values.get(0) : new Value.Items(values));
        }
    }

    private void stage(Stage stage, List<Step> steps) {
        List<Step.Standard> standard = steps.stream()
                .filter(Step.Standard.class::isInstance)
                .map(Step.Standard.class::cast)
                .toList();
        boolean usable = standard.size() == 1
                && standard.get(0).plain()
                && standard.get(0).phase().equals(stage.name());
        Guard replaced = steps.stream()
                .filter(it -> !(it instanceof Step.Standard))
                .map(Step::guard)
                .reduce(Guard.NEVER, Guard::or);
        if (usable
                && (used.implies(standard.get(0).guard())
                        || !standard.get(0).guard().meets(replaced))) {
            Step.Standard own = standard.get(0);
            words(stage, own);
            if (used.implies(own.guard())) {
                writer.add(stage.before(), steps.subList(0, steps.indexOf(own)));
                writer.add(stage.after(), steps.subList(steps.indexOf(own) + 1, steps.size()));
            } else {
                instead(
                        stage,
                        steps.stream().filter(it -> !it.equals(own)).toList(),
                        used.and(own.guard().not()));
            }
        } else if (system.equals("perl") && !standard.isEmpty()) {
            throw PyException.unsupported("this use of the base class's " + stage.name());
        } else {
            output.set(stage.instead(), new Value.Items(List.of()));
            instead(stage, steps, used.and(Guard.of(!steps.isEmpty() || stage.equals(WHEEL) || !used.always())));
        }
    }

    /** Where none of the steps applies, the build system would step in. */
    private void instead(Stage stage, List<Step> steps, Guard where) {
        Guard idle = where.and(evaluation
                .conditions()
                .unknowns()
                .forget(steps.stream().map(Step::guard).reduce(Guard.NEVER, Guard::or))
                .not());
        writer.add(stage.instead(), steps);
        output.add(stage.instead(), "", NOTHING, idle);
        if (stage.equals(WHEEL)) {
            output.add(Key.INSTEAD_BUILD, "", NOTHING, where);
        }
    }

    private void words(Stage stage, Step.Standard step) {
        List<Guarded<String>> words = step.own();
        if (stage.words() == Key.INSTALL_TARGETS
                && words.size() == 1
                && words.get(0).value().equals("install")) {
            return;
        }
        if (system.equals("meson")) {
            // Meson refuses an option that is given in both of its spellings.
            words = words.stream()
                    .map(it -> new Guarded<>(
                            it.guard(),
                            it.value()
                                    .replaceFirst("^-D(prefix|libdir|buildtype)=", "--$1=")
                                    .replaceFirst("^-Dwrap_mode=", "--wrap-mode=")))
                    .toList();
        }
        // A look-up must have an answer even in the builds that leave this command out.
        output.values(words, step.guard().or(used.not()))
                .forEach(word -> output.later(draft -> draft.add(stage.words(), word)));
    }
}
