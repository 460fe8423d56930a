package dev.hpcmaven.bundles.environment;

import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Truth;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Which of several builds of a package a user gets who asks for it by name. */
final class Defaults {
    private final List<Spec> stated;
    private final Comparator<Instance> preference;

    /** @param stated the {@code defaults} of {@code [modules]} */
    Defaults(List<Spec> stated, Selection selection) {
        this.stated = stated;
        Set<Instance> main = Set.copyOf(Instance.closure(
                selection.graph().roots().stream().map(selection::instance).toList(), Instance::runtimeNeeds));
        this.preference = Comparator.comparing(this::rank)
                .thenComparing(it -> !main.contains(it))
                .thenComparing(Instance::isExternal)
                .thenComparing(it -> it.version().isBranchName() || it.version().isPrerelease())
                .thenComparing(Instance::version, Comparator.reverseOrder());
    }

    /** The stated one; else that of {@code specs}; else the newest release; else the first. */
    Instance among(Collection<Instance> builds) {
        return Collections.min(builds, preference);
    }

    /** The place of the first stated default that describes it, or one past the last. */
    int rank(Instance instance) {
        return (int)
                stated.stream().takeWhile(spec -> !describes(spec, instance)).count();
    }

    /** A warning for each stated default that has no effect. One for a package of another profile is in order. */
    List<String> unmatched(List<Instance> installed, Lock lock) {
        return stated.stream()
                .filter(spec -> installed.stream().noneMatch(it -> describes(spec, it)))
                .filter(spec -> installed.stream().anyMatch(it -> it.name().equals(spec.name()))
                        || lock.nodes().values().stream()
                                .noneMatch(it -> it.name().equals(spec.name())))
                .map(spec -> "The default \"" + spec + "\" under [modules] in stack.toml matches no installed build."
                        + " To see the builds, run: mvn hpc:tree")
                .toList();
    }

    private static boolean describes(Spec spec, Instance instance) {
        return spec.name().equals(instance.name()) && instance.satisfies(spec) == Truth.TRUE;
    }
}
