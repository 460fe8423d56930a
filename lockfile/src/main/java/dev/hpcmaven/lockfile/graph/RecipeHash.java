package dev.hpcmaven.lockfile.graph;

import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.descriptor.Assignment;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.spec.Truth;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Adds to a fingerprint the parts of a descriptor that apply to one instance and shape its build, and checks their
 * look-ups on the way.
 *
 * <p>An entry that depends on the machine is added with its condition. Descriptions, licences, {@code [check]},
 * {@code [module]} and everything that does not apply are left out, so editing them rebuilds nothing.
 */
public final class RecipeHash {
    private final Instance instance;
    private final Lookups lookups;
    private final Fingerprint hash;
    private final Set<String> captured;

    private RecipeHash(Instance instance, Fingerprint hash, Set<String> captured) {
        this.instance = instance;
        this.lookups = new Lookups(instance, Places.SYMBOLIC);
        this.hash = hash;
        this.captured = captured;
    }

    /**
     * Adds the recipe of {@code instance}.
     *
     * @param digests gives the pinned SHA-256 of a source or patch
     * @throws StackException if a look-up has no answer
     */
    public static void add(Instance instance, Function<Origin, String> digests, Fingerprint hash) {
        RecipeHash recipe = new RecipeHash(instance, hash, new HashSet<>());
        recipe.assignments("export", instance.descriptor().exports());
        new RecipeHash(instance, new Fingerprint(), Set.of()).module();
        if (!instance.isExternal()) {
            recipe.sources(digests);
            recipe.build(instance.descriptor().build());
            new RecipeHash(instance, new Fingerprint(), recipe.captured).check();
        }
    }

    private void sources(Function<Origin, String> digests) {
        Descriptor descriptor = instance.descriptor();
        descriptor.release(instance.version()).origin().ifPresent(origin -> hash.add("source", digests.apply(origin)));
        each(descriptor.extraSources(), extra -> hash.add("extra", extra.path(), digests.apply(extra.origin())));
        each(descriptor.patches(), patch -> hash.add("patch", digests.apply(patch.origin()), "" + patch.strip()));
    }

    private void build(Build build) {
        instance.descriptor().languages().forEach(language -> hash.add("language", language.toString()));
        hash.add("system", build.system().toString(), build.directory(), build.inSource().map(String::valueOf).orElse(""));
        assignments("env", build.env());
        steps("step", build.steps());
        for (Build.Phase phase : Build.Phase.values()) {
            steps("before " + phase, build.before(phase));
            switch (phase) {
                case CONFIGURE -> templates("arg", build.args());
                case BUILD -> templates("target", build.targets());
                case INSTALL -> templates("install target", build.installTargets());
            }
            steps("after " + phase, build.after(phase));
        }
    }

    private void check() {
        each(instance.descriptor().check().files(), any -> any.forEach(lookups::expand));
        steps("check", instance.descriptor().check().steps());
    }

    private void module() {
        assignments("env", instance.descriptor().module().env());
        assignments("path", instance.descriptor().module().paths());
    }

    private void steps(String label, List<Conditional<Step>> steps) {
        each(steps, step -> {
            hash.add(label);
            if (step instanceof Step.Run run) {
                templates("run", run.command());
                setting(run.setting());
                hash.add("capture", run.capture());
                captured.add("capture." + run.capture());
            } else if (step instanceof Step.Shell shell) {
                hash.add("shell", shell.text());
                setting(shell.setting());
            } else if (step instanceof Step.Edit edit) {
                hash.add("edit", edit.kind().name());
                edit.operands().forEach(operand -> template("operand", operand));
            }
        });
    }

    private void setting(Step.Setting setting) {
        template("directory", setting.directory());
        assignments("step env", setting.env());
    }

    private void assignments(String label, List<Conditional<Assignment>> assignments) {
        each(assignments, assignment -> template(label + " " + assignment.name(), assignment.value()));
    }

    private void templates(String label, List<Conditional<Template>> templates) {
        each(templates, template -> template(label, template));
    }

    private void template(String label, Template template) {
        for (String open : lookups.bind(template).lookups()) {
            if (!captured.contains(open)) {
                throw template.at().error("no earlier step captures {{" + open + "}}.");
            }
        }
        hash.add(label, template.source());
    }

    private <T> void each(List<Conditional<T>> entries, Consumer<T> action) {
        for (Conditional<T> entry : instance.possible(entries)) {
            if (instance.holds(entry.condition()) == Truth.UNKNOWN) {
                hash.add("if", entry.condition().toString());
            }
            action.accept(entry.value());
        }
    }
}
