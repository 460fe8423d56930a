package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * Everything that one build does, in order, with its conditions decided.
 *
 * @param tests the package's own suite, which runs only on request
 * @param undecided entries that were left out because they depend on an external that has not been looked for
 */
public record Plan(
        Instance instance,
        Optional<Origin> source,
        List<Descriptor.ExtraSource> extraSources,
        List<Descriptor.Patch> patches,
        SortedMap<String, String> environment,
        List<Stage> stages,
        List<RequiredFile> requiredFiles,
        List<Action> checks,
        List<Action> tests,
        List<String> undecided) {

    /** Actions under the name that progress lines and errors show. */
    public record Stage(String name, List<Action> actions) {}

    /** Paths under the prefix, of which one must exist after the install. */
    public record RequiredFile(List<String> alternatives, Location at) {}
}
