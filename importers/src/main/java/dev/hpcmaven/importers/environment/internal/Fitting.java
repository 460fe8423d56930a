package dev.hpcmaven.importers.environment.internal;

import static dev.hpcmaven.importers.environment.internal.SpackSpecs.filter;
import static java.util.stream.Collectors.toSet;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Variant;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.VersionRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;

/**
 * Takes out of a draft what the imported descriptors cannot give, and lists it. A root keeps what it asks of its build, so
 * that it is reported as not ready instead of being built in another way.
 */
final class Fitting {
    private final StackDraft stack;
    private final Catalogue catalogue;
    private final Set<String> allVariants;

    Fitting(StackDraft stack, Catalogue catalogue) {
        this.stack = stack;
        this.catalogue = catalogue;
        this.allVariants = catalogue.names().stream()
                .flatMap(name -> catalogue.find(name).stream())
                .flatMap(descriptor -> descriptor.variants().keySet().stream())
                .collect(toSet());
    }

    void run() {
        stack.compiler
                .filter(it -> catalogue
                        .find(it.value().name())
                        .flatMap(Descriptor::compiler)
                        .isEmpty())
                .ifPresent(it -> {
                    stack.omissions.add(
                            it.at(),
                            "the plugin does not know the compiler "
                                    + it.value().name());
                    stack.compiler = Optional.empty();
                });
        stack.providers.entrySet().removeIf(entry -> !provides(entry.getKey(), entry.getValue()));
        stack.externals.replaceAll(this::external);
        // What the plugin finds by itself needs an entry only to be chosen as a provider, which "providers" does too.
        stack.externals
                .keySet()
                .removeIf(name ->
                        catalogue.find(name).filter(Descriptor::isExternal).isPresent());
        stack.roots.replaceAll(root -> root.spec().isEmpty() ? root : root.with(() -> root(root)));
        List.of(stack.require, stack.prefer).forEach(this::rules);
        stack.prefer.removeIf(this::isForAVirtual);
    }

    private boolean provides(String virtual, Located<String> provider) {
        boolean provides =
                catalogue.providersOf(virtual).stream().anyMatch(it -> it.name().equals(provider.value()));
        if (!provides) {
            stack.omissions.add(provider.at(), "no descriptor of " + provider.value() + " provides " + virtual);
        }
        return provides;
    }

    private Spec external(String name, Spec spec) {
        Map<String, Variant> known =
                catalogue.find(name).map(Descriptor::variants).orElseGet(TreeMap::new);
        return Spec.of(
                name,
                spec.versions(),
                filter(
                        spec.variants(),
                        (key, values) -> objection(known, key, values).isEmpty()));
    }

    private boolean isForAVirtual(Located<Spec> rule) {
        String name = rule.value().name();
        boolean virtual = !name.isEmpty() && catalogue.find(name).isEmpty();
        if (virtual) {
            stack.omissions.add(rule.at(), "only a provider can be preferred for " + name);
        }
        return virtual;
    }

    private void rules(List<Located<Spec>> rules) {
        List<Located<Spec>> fitted = rules.stream()
                .filter(this::isNeeded)
                .map(rule -> new Located<>(spec(rule.value(), rule.at(), false), rule.at()))
                .filter(rule ->
                        !rule.value().equals(SpackSpecs.named(rule.value().name())))
                .toList();
        rules.clear();
        rules.addAll(fitted);
    }

    private boolean isNeeded(Located<Spec> rule) {
        Optional<String> absent = rule.value()
                .withDependencies()
                .map(Spec::name)
                .filter(name -> !name.isEmpty() && !catalogue.knows(name))
                .findFirst();
        absent.ifPresent(name -> stack.omissions.add(rule.at(), name + " is not among the imported packages"));
        return absent.isEmpty();
    }

    private Spec root(Root root) {
        Spec spec = root.spec().orElseThrow();
        if (spec.name().isEmpty() || !spec.platform().isEmpty()) {
            throw new StackException(spec.name().isEmpty() ? "It names no package." : "It is not for Linux.");
        }
        if (catalogue.find(spec.name()).filter(Descriptor::isExternal).isPresent()) {
            stack.omissions.add(root.at(), spec.name() + " comes from the machine, and is not built");
            spec = Spec.of(spec.name(), spec.versions(), spec.variants());
        }
        Map<String, Variant> own =
                catalogue.find(spec.name()).map(Descriptor::variants).orElseGet(TreeMap::new);
        for (Spec given : root.defaults()) {
            if (given.name().isEmpty() || given.name().equals(spec.name())) {
                Settings variants = filter(
                        given.variants(),
                        (key, values) -> objection(own, key, values).isEmpty());
                spec = SpackSpecs.constrain(
                        spec, Spec.of("", given.versions(), variants).withCompiler(given.compiler()));
            }
        }
        spec = spec(spec, root.at(), true);
        for (Spec pin : root.pins()) {
            if (catalogue.knows(pin.name())) {
                Spec fitted = spec(pin, new Location(SpackLock.NAME, 0, ""), false);
                spec = SpackSpecs.constrain(pin.name().equals(spec.name()) ? fitted : SpackSpecs.below(fitted), spec);
            }
        }
        return Spec.parseNamed(spec.toString());
    }

    private Spec spec(Spec spec, Location at, boolean strict) {
        if (strict && !catalogue.knows(spec.name()) && !stack.externals.containsKey(spec.name())) {
            return spec;
        }
        if (!spec.target().isEmpty() && !StackDraft.named(spec.target()).equals(stack.target)) {
            stack.omissions.add(at, "a stack has one target, so target=" + spec.target() + " is left out");
        }
        Optional<Descriptor> built =
                catalogue.find(spec.name()).filter(it -> !it.isExternal() && !stack.externals.containsKey(spec.name()));
        VersionRange versions = spec.versions();
        if (!strict
                && built.stream()
                        .anyMatch(it -> it.releases().stream()
                                .noneMatch(release -> spec.versions().contains(release.version())))) {
            stack.omissions.add(at, spec.name() + " has no version " + versions);
            versions = VersionRange.ANY;
        }
        return new Spec(
                spec.name(),
                versions,
                filter(
                        spec.variants(),
                        (key, values) -> built.isPresent()
                                ? takes(built.get(), key, values, at, strict)
                                : isChosen(spec.name(), key, at)),
                spec.compiler(),
                "",
                "",
                spec.dependencies().stream().map(it -> spec(it, at, strict)).toList(),
                filter(spec.propagated(), (key, any) -> isChosen("", key, at)),
                spec.virtuals().stream()
                        .filter(virtual -> provides(virtual, new Located<>(spec.name(), at)))
                        .toList());
    }

    private boolean takes(Descriptor built, String key, SortedSet<String> values, Location at, boolean strict) {
        Optional<String> objection = objection(built, key, values);
        if (objection.isPresent() && strict && !key.matches("os|generator|\\w*flags|ldlibs")) {
            throw new StackException(objection.get());
        }
        objection.ifPresent(reason -> stack.omissions.add(at, reason));
        return objection(built.variants(), key, values).isEmpty();
    }

    /** For a package that the stack does not build or, without a name, for all. */
    private boolean isChosen(String name, String key, Location at) {
        boolean chosen = name.isEmpty() && allVariants.contains(key);
        if (!chosen) {
            stack.omissions.add(
                    at,
                    name.isEmpty()
                            ? "no imported package has the variant " + key
                            : "the stack does not choose " + key + " for " + name);
        }
        return chosen;
    }

    /** None either where the descriptor does that anyway, without a variant. */
    private static Optional<String> objection(Descriptor descriptor, String key, SortedSet<String> values) {
        String value = String.join(",", values);
        Build.Tool tool = descriptor.build().system();
        if (key.equals("build_system") && !descriptor.variants().containsKey(key)) {
            return Optional.of(descriptor.name() + " was imported with another build system than " + value)
                    .filter(any -> !value.matches(
                            switch (tool) {
                                case CMAKE, CMAKE_NINJA -> "cmake";
                                case AUTOTOOLS -> "autotools";
                                case MESON -> "meson";
                                case PYTHON -> "python_pip";
                                case PERL -> "perl";
                                case R, MAKE, UNPACK, CONDA, SCRIPT -> "generic|makefile|bundle";
                            }));
        }
        boolean usual = (key + "=" + value)
                .matches("ipo=false|(cuda_arch|amdgpu_target)=none|generator="
                        + (tool == Build.Tool.CMAKE_NINJA ? "ninja" : "make"));
        return objection(descriptor.variants(), key, values)
                .filter(any -> !usual)
                .map(reason -> descriptor.name() + ": " + reason);
    }

    private static Optional<String> objection(Map<String, Variant> variants, String key, SortedSet<String> values) {
        return Variant.objection(variants, new Settings(new TreeMap<>(Map.of(key, values))));
    }
}
