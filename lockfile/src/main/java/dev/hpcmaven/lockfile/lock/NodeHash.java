package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Assignment;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.graph.Places;
import dev.hpcmaven.lockfile.spec.Condition;
import dev.hpcmaven.lockfile.spec.Truth;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A node's hash: its choices, its dependencies' hashes, and the parts of its descriptor that apply and shape its build.
 * Look-ups are checked on the way.
 *
 * <p>An entry that depends on the machine is added with its condition. Descriptions, licences, {@code [check]},
 * {@code [module]} and everything that does not apply are left out, so editing them rebuilds nothing.
 */
final class NodeHash {
    private final Instance instance;
    private final Lookups lookups;
    private final Fingerprint hash;
    private final Set<String> captured;

    private NodeHash(Instance instance, Fingerprint hash, Set<String> captured) {
        this.instance = instance;
        this.lookups = new Lookups(instance, Places.SYMBOLIC);
        this.hash = hash;
        this.captured = captured;
    }

    /**
     * The hash of {@code instance}.
     *
     * @param pins gives the pin of a source or patch
     * @param hashes gives the hash of its compiler or of a dependency
     * @throws StackException if a look-up has no answer
     */
    static String of(Instance instance, BiFunction<Node.Role, Origin, Pin> pins, Function<Instance, String> hashes) {
        Fingerprint hash = new Fingerprint()
                .add(
                        instance.isExternal() ? "external" : "package",
                        instance.name(),
                        "" + instance.spec().versions());
        instance.spec()
                .variants()
                .values()
                .forEach((name, values) -> hash.add("variant " + name, values.toArray(String[]::new)));
        instance.compiler().ifPresent(compiler -> hash.add("compiler", hashes.apply(compiler)));
        for (Instance.Link link : instance.links()) {
            hash.add(
                    "dependency",
                    hashes.apply(link.to()),
                    link.types().toString(),
                    link.virtuals().toString());
        }
        NodeHash recipe = new NodeHash(instance, hash, new HashSet<>());
        // An export may name the compiler of whoever asks for it, so its look-ups are checked there.
        recipe.each(
                instance.descriptor().exports(),
                export -> hash.add("export " + export.label(), export.value().source()));
        instance.descriptor().compiler().ifPresent(recipe::compiler);
        new NodeHash(instance, new Fingerprint(), Set.of()).module();
        if (!instance.isExternal()) {
            recipe.sources(pins);
            recipe.build(instance.descriptor().build());
            new NodeHash(instance, new Fingerprint(), recipe.captured).check();
        }
        return hash.finish();
    }

    private void sources(BiFunction<Node.Role, Origin, Pin> pins) {
        Descriptor descriptor = instance.descriptor();
        descriptor
                .release(instance.version())
                .origin()
                .ifPresent(origin ->
                        hash.add("source", pins.apply(Node.Role.SOURCE, origin).sha256()));
        descriptor.release(instance.version()).origin().ifPresent(this::download);
        each(descriptor.extraSources(), extra -> {
            hash.add(
                    extra.keepsTop() ? "extra with its top folder" : "extra",
                    extra.path(),
                    pins.apply(Node.Role.EXTRA, extra.origin()).sha256());
            download(extra.origin());
        });
        each(
                descriptor.patches(),
                patch -> hash.add(
                        "patch",
                        pins.apply(Node.Role.PATCH, patch.origin()).sha256(),
                        patch.strip() + (patch.directory().isEmpty() ? "" : " in " + patch.directory())));
    }

    /** A checksum counts so that a new one makes the lock stale, and is then checked. */
    private void download(Origin origin) {
        if (origin instanceof Origin.Download download) {
            each(download.checksum(), checksum -> hash.add("checksum", checksum.hex()));
        }
        new Addresses(instance).savedName(origin).ifPresent(name -> hash.add("saved as", name));
    }

    private void build(Build build) {
        instance.languages().forEach(language -> hash.add("language", language.toString()));
        boolean fixed = build.directory().size() <= 1
                && build.directory().stream()
                        .allMatch(it -> it.condition().equals(Condition.ALWAYS)
                                && it.value().lookups().isEmpty());
        hash.add(
                "system",
                build.system().toString(),
                fixed && !build.directory().isEmpty()
                        ? build.directory().get(0).value().toString()
                        : "",
                build.inSource().map(String::valueOf).orElse(""));
        templates("source folder", fixed ? List.of() : build.directory());
        templates("objects", build.objects());
        instance.descriptor().gpus().forEach(gpu -> hash.add("gpu", gpu.toString()));
        each(build.options(), option -> {
            if (option == Build.Option.MPI && instance.dependency("mpi").isEmpty()) {
                throw build.at().error("the option \"mpi\" needs \"mpi\" in depends, under the same condition.");
            }
            hash.add("option", option.name());
        });
        assignments("env", build.env());
        assignments("list", build.lists());
        steps("step", build.steps());
        for (Build.Phase phase : Build.Phase.values()) {
            steps("before " + phase, build.before(phase));
            switch (phase) {
                case CONFIGURE -> templates("arg", build.args());
                case BUILD -> templates("target", build.targets());
                case INSTALL -> templates("install target", build.installTargets());
            }
            if (build.instead().containsKey(phase) && build.instead().get(phase).isEmpty()) {
                hash.add("without", phase.toString());
            }
            steps("instead of " + phase, build.instead().getOrDefault(phase, List.of()));
            steps("after " + phase, build.after(phase));
        }
    }

    private void compiler(Compiler compiler) {
        compiler.commands().forEach((key, command) -> hash.add("compiler command", key, command));
        hash.add(
                "compiler options",
                compiler.pic(),
                compiler.openmp(),
                "" + compiler.mapsPaths(),
                "" + compiler.runtime());
        compiler.targets().forEach((target, flag) -> hash.add("compiler target", target.toString(), flag));
        templates("compiler flag", compiler.flags());
        compiler.glibc().ifPresent(version -> hash.add("compiler glibc", version.toString()));
        if (!(compiler.family() + compiler.runtimePackage()).isEmpty()) {
            hash.add("compiler family and runtime", compiler.family(), compiler.runtimePackage());
        }
        templates("compiler system path", compiler.systemPath());
    }

    private void check() {
        each(instance.descriptor().check().files(), any -> any.forEach(lookups::expand));
        steps("check", instance.descriptor().check().steps());
        steps("test", instance.descriptor().check().tests());
    }

    private void module() {
        assignments("env", instance.descriptor().module().env());
        assignments("path", instance.descriptor().module().paths());
        for (Instance need : instance.runtimeNeeds()) {
            Descriptor.ModuleSettings theirs = need.descriptor().module();
            Stream.of(theirs.dependentEnv(), theirs.dependentPaths())
                    .flatMap(entries -> need.possible(entries).stream())
                    .forEach(entry -> lookups.of(need).expand(entry.value().value()));
        }
    }

    private void steps(String label, List<Conditional<Step>> steps) {
        for (Conditional<Step> entry : steps) {
            each(List.of(entry), step -> {
                hash.add(label);
                step(step, entry.at());
            });
        }
    }

    private void step(Step step, Location at) {
        if (step instanceof Step.Gated gated) {
            for (String name : gated.gate().names()) {
                if (!captured.contains("capture." + name + ".name")) {
                    throw at.error("no earlier find step of " + instance + " captures \"" + name + "\".");
                }
            }
            hash.add("gate", gated.gate().toString());
            step(gated.step(), at);
        } else if (step instanceof Step.Find find) {
            template("find", find.pattern());
            hash.add("capture", find.capture(), find.type().map(Enum::name).orElse(""));
            captured.addAll(List.of("capture." + find.capture(), "capture." + find.capture() + ".name"));
        } else if (step instanceof Step.Run run) {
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
    }

    private void setting(Step.Setting setting) {
        template("directory", setting.directory());
        assignments("step env", setting.env());
    }

    private void assignments(String label, List<Conditional<Assignment>> assignments) {
        each(assignments, assignment -> template(label + " " + assignment.label(), assignment.value()));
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
