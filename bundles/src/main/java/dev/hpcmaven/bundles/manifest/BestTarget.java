package dev.hpcmaven.bundles.manifest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.hpcmaven.bundles.toolchain.Processor;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.internal.Microarchitecture;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import org.apache.commons.io.function.Uncheck;

/** Chooses among builds of one stack that differ only in their CPU target. */
final class BestTarget {
    private BestTarget() {}

    /**
     * The manifests that have these profiles, in the order in which to try them on this processor. They may have a further
     * profile that sets nothing but the target. A better target never brings back an earlier state of the stack.
     */
    static List<Manifests.Trusted> order(
            List<Manifests.Trusted> newestFirst, Platform platform, SortedSet<String> profiles) throws IOException {
        List<Manifests.Trusted> all = newestFirst.stream()
                .filter(it -> has(it.content(), platform, profiles))
                .toList();
        if (all.stream().map(BestTarget::target).distinct().count() < 2) {
            return all;
        }
        List<Manifests.Trusted> runnable = all.stream()
                .filter(it -> Uncheck.get(() -> Processor.lacking(target(it))).isEmpty())
                .toList();
        Target own = Processor.target(platform);
        Comparator<Target> bestFirst = Comparator.<Target, Boolean>comparing(it -> !own.matches(it + ":"))
                .thenComparing(Microarchitecture.SPECIFIC.reversed());
        return runnable.isEmpty()
                ? all
                : runnable.stream()
                        .collect(groupingBy(BestTarget::state, LinkedHashMap::new, toList()))
                        .values()
                        .stream()
                        .flatMap(builds -> builds.stream().sorted(Comparator.comparing(BestTarget::target, bestFirst)))
                        .toList();
    }

    private static boolean has(Manifest manifest, Platform platform, SortedSet<String> profiles) {
        List<String> further = manifest.profiles().stream()
                .filter(it -> !profiles.contains(it))
                .toList();
        return manifest.platform().equals(platform.toString())
                && manifest.profiles().containsAll(profiles)
                && further.stream()
                        .allMatch(it -> StackFile.parse(
                                        Path.of(""), manifest.stackFiles().get(0))
                                .setsOnlyTarget(it));
    }

    /** What the lock has of each package, apart from what depends on the target. */
    private static Set<String> state(Manifests.Trusted manifest) {
        return Set.copyOf(manifest.content().parseLock().nodes().values().stream()
                .map(node -> node.spec() + " "
                        + node.inputs().stream().map(it -> it.pin().sha256()).toList())
                .toList());
    }

    private static Target target(Manifests.Trusted manifest) {
        return Target.parse(manifest.content().target());
    }
}
