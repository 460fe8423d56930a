package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Truth;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.spec.internal.Flags;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Takes the compiler flags out of a request, where they decide nothing, and gives them to the solved packages. */
final class SpecFlags {
    /** How a spec comes to speak of a package. A later way wins. */
    private enum Scope {
        ALL,
        BELOW,
        NAMED
    }

    private record Given(Scope scope, String name, String kind, Located<String> words) {}

    private final Catalogue catalogue;
    private final List<Given> given = new ArrayList<>();
    private final Request rest;

    SpecFlags(Catalogue catalogue, Request request) {
        this.catalogue = catalogue;
        this.rest = new Request(
                request.profiles(),
                request.target(),
                request.compiler(),
                take(request.specs()),
                take(request.require()),
                request.separate(),
                request.externals(),
                request.providers(),
                request.bootstrap(),
                request.prefer());
    }

    /** The request without flags. */
    Request rest() {
        return rest;
    }

    private List<Located<Spec>> take(List<Located<Spec>> specs) {
        return specs.stream()
                .map(spec -> new Located<>(take(spec.value(), spec), spec.at()))
                .filter(spec -> !spec.value().toString().isEmpty())
                .toList();
    }

    private Spec take(Spec spec, Located<Spec> whole) {
        return new Spec(
                spec.name(),
                spec.versions(),
                take(spec.variants(), spec.name().isEmpty() ? Scope.ALL : Scope.NAMED, spec.name(), whole),
                spec.compiler(),
                spec.platform(),
                spec.target(),
                spec.dependencies().stream().map(below -> take(below, whole)).toList(),
                take(spec.propagated(), Scope.BELOW, spec.name(), whole),
                spec.virtuals());
    }

    private Settings take(Settings settings, Scope scope, String name, Located<Spec> whole) {
        SortedMap<String, SortedSet<String>> variants = new TreeMap<>(settings.values());
        for (String kind : Flags.KINDS) {
            SortedSet<String> values = variants.get(kind);
            if (values != null
                    && catalogue
                            .find(name)
                            .filter(it -> it.variants().containsKey(kind))
                            .isEmpty()) {
                String words = String.join(",", values).strip().replaceAll("\\s+", " ");
                if (words.matches("(.* )?-m(arch|cpu|tune)=native\\b.*")) {
                    throw whole.at()
                            .error(
                                    "a bundle must say which processors can run it, so " + kind
                                            + " cannot ask for \"native\". Set \"target\" to the one that mvn hpc:status names.");
                }
                given.add(new Given(scope, name, kind, new Located<>(words, whole.at())));
                variants.remove(kind);
            }
        }
        return new Settings(variants);
    }

    /** @param published the builds of extended stacks, whose flags stay unless the request gives the package others */
    List<Instance> give(List<Instance> roots, Map<String, List<Spec>> published) {
        if (given.isEmpty() && published.isEmpty()) {
            return roots;
        }
        List<Instance> all = Instance.closure(roots, SpecFlags::dependencies);
        Map<Instance, Map<String, Given>> chosen = new HashMap<>();
        for (Given flags : given) {
            for (Instance instance : meant(flags, all)) {
                chosen.computeIfAbsent(instance, any -> new TreeMap<>()).merge(flags.kind, flags, SpecFlags::stronger);
            }
        }
        Map<Instance, Instance> flagged = new HashMap<>();
        for (Instance instance : all) {
            SortedMap<String, SortedSet<String>> variants =
                    new TreeMap<>(instance.spec().variants().values());
            if (chosen.containsKey(instance)) {
                chosen.get(instance).values().stream()
                        .filter(it -> !it.words.value().isEmpty())
                        .forEach(it -> variants.putIfAbsent(it.kind, new TreeSet<>(List.of(it.words.value()))));
            } else if (!instance.isExternal()) {
                published.getOrDefault(instance.name(), List.of()).stream()
                        .filter(build -> isApartFromFlags(build, instance.spec()))
                        .findFirst()
                        .ifPresent(build -> variants.putAll(build.variants().values()));
            }
            flagged.put(instance, instance.isExternal() ? instance : with(instance, variants, flagged));
        }
        return roots.stream().map(root -> flagged.getOrDefault(root, root)).toList();
    }

    private static List<Instance> meant(Given flags, List<Instance> all) {
        Spec name = Spec.of(flags.name, VersionRange.ANY, Settings.NONE);
        List<Instance> named =
                all.stream().filter(it -> it.satisfies(name) != Truth.FALSE).toList();
        for (Instance instance : named) {
            if (flags.scope == Scope.NAMED && !isCompiled(instance)) {
                throw flags.words
                        .at()
                        .error(instance.name() + " takes no " + flags.kind + ", because "
                                + (instance.isExternal() ? "it comes from the machine." : "it compiles nothing."));
            }
        }
        return (flags.scope == Scope.BELOW ? Instance.closure(named, SpecFlags::runtimeDependencies) : named)
                .stream().filter(SpecFlags::isCompiled).toList();
    }

    private static Given stronger(Given first, Given second) {
        if (first.scope == second.scope && !first.words.value().equals(second.words.value())) {
            throw second.words
                    .at()
                    .error(second.kind + "=\"" + second.words.value() + "\" and the " + first.kind + "=\""
                            + first.words.value() + "\" of " + first.words.at()
                            + " are for one package. Keep one, or list the second under \"separate\".");
        }
        return first.scope.compareTo(second.scope) > 0 ? first : second;
    }

    private static boolean isApartFromFlags(Spec build, Spec solved) {
        SortedMap<String, SortedSet<String>> variants =
                new TreeMap<>(build.variants().values());
        variants.keySet()
                .removeIf(key ->
                        Flags.KINDS.contains(key) && !solved.variants().values().containsKey(key));
        return solved.equals(Spec.of(build.name(), build.versions(), new Settings(variants)));
    }

    private static Instance with(
            Instance instance, SortedMap<String, SortedSet<String>> variants, Map<Instance, Instance> flagged) {
        return new Instance(
                instance.descriptor(),
                Instance.Kind.BUILT,
                Spec.of(instance.name(), instance.spec().versions(), new Settings(variants)),
                instance.target(),
                instance.compiler(),
                instance.links().stream()
                        .map(link -> new Instance.Link(
                                flagged.getOrDefault(link.to(), link.to()), link.types(), link.virtuals()))
                        .toList());
    }

    private static boolean isCompiled(Instance instance) {
        return !instance.isExternal() && instance.compiler().isPresent();
    }

    private static List<Instance> dependencies(Instance instance) {
        return instance.links().stream().map(Instance.Link::to).toList();
    }

    private static List<Instance> runtimeDependencies(Instance instance) {
        return instance.links().stream()
                .filter(Instance.Link::isRuntime)
                .map(Instance.Link::to)
                .toList();
    }
}
