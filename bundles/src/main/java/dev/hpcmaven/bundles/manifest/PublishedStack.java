package dev.hpcmaven.bundles.manifest;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.bundles.toolchain.ExternalFinder;
import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.bundles.toolchain.Processor;
import dev.hpcmaven.bundles.toolchain.Wanted;
import dev.hpcmaven.bundles.toolchain.internal.MpichAbi;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.StoredDescriptor;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.stack.SiteFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A published stack on this machine, with the build ids that it was published under. */
public final class PublishedStack {
    private final SiteFile site;
    private final Machine machine;
    private final Function<String, Path> cache;

    private final Manifest manifest;
    private final Selection selection;

    PublishedStack(Manifest manifest, Path folder, SiteFile site, Machine machine, Function<String, Path> cache) {
        this.site = site;
        this.machine = machine;
        this.cache = cache;

        this.manifest = manifest;
        Lock lock = manifest.parseLock();
        Map<StoredDescriptor, String> descriptors = new HashMap<>();
        manifest.descriptors().forEach(descriptor -> descriptors.put(descriptor, manifest.stack()));
        this.selection = Selection.of(
                lock,
                lock.graph(Platform.parse(manifest.platform()), new TreeSet<>(manifest.profiles())),
                new Catalogue(folder, List.of(), descriptors));
    }

    /**
     * The graph for installing, which takes no compiler.
     *
     * @param anyCpu whether to pass over this machine's processor, for a prefix that other machines will use
     * @throws StackException with every reason why the binaries would not run here
     */
    public BuildGraph toRun(boolean anyCpu) throws IOException {

        List<String> problems = new ArrayList<>();
        if (!machine.runs(manifest.libc())) {
            problems.add("It was built against " + manifest.libc() + ", and this machine has " + machine.libc()
                    + ". Publish the stack from the oldest system that is to run it.");
        }
        List<String> lacking =
                anyCpu ? List.of() : Processor.lacking(selection.graph().target());
        if (!lacking.isEmpty()) {
            problems.add("It was built for " + selection.graph().target() + ", and this processor lacks "
                    + String.join(", ", lacking) + ". To install it for other machines, pass -Dhpc.anyCpu.");
        }
        List<Instance> runtime = Instance.closure(selection.roots(), Instance::runtimeNeeds);
        Map<Boolean, List<Wanted>> wanted = Wanted.of(selection, List.of()).stream()
                .filter(it -> runtime.contains(it.assumed())
                        || it.assumed().descriptor().compiler().isPresent())
                .map(it -> it.narrowed(
                        compatible(recorded(it.key()).versions().exact().orElseThrow()), at()))
                .collect(Collectors.partitioningBy(it -> runtime.contains(it.assumed())));
        ExternalFinder finder = new ExternalFinder(site, machine);
        Map<String, External> found =
                new TreeMap<>(finder.find(requireNonNull(wanted.get(false))).found());
        for (Wanted external : requireNonNull(wanted.get(true))) {
            MpichAbi.standIn(external, selection.catalogue(), site, machine)
                    .ifPresent(it -> found.put(external.key(), it));
        }
        ExternalFinder.Result needed = finder.find(requireNonNull(wanted.get(true)).stream()
                .filter(it -> !found.containsKey(it.key()))
                .toList());
        problems.addAll(needed.problems());
        Problems.refuse(problems);
        found.putAll(needed.found());
        return graph(found);
    }

    /** The graph for rebuilding, with the externals that come nearest to the publisher's. Some may be missing. */
    public BuildGraph toRebuild() throws IOException {
        manifest.cachePatches(cache);
        ExternalFinder finder = new ExternalFinder(site, machine);
        List<Wanted> wanted = Wanted.of(selection, List.of());
        Map<String, External> found = new TreeMap<>(finder.find(wanted.stream()
                        .map(it -> it.narrowed(recorded(it.key()).versions(), at()))
                        .toList())
                .found());
        found.putAll(finder.find(wanted.stream()
                        .filter(it -> !found.containsKey(it.key()))
                        .toList())
                .found());
        return graph(found);
    }

    private BuildGraph graph(Map<String, External> found) {
        Map<String, String> ids = new HashMap<>();
        Map<String, Spec> specs = new HashMap<>();
        manifest.bundles().forEach(bundle -> ids.put(bundle.node(), bundle.id()));
        for (Manifest.Supplied external : manifest.externals()) {
            ids.put(external.node(), external.id());
            specs.put(external.node(), Spec.parse(external.spec()));
        }
        return BuildGraph.published(selection.with(specs), manifest.libc(), found, ids);
    }

    private Spec recorded(String node) {
        return manifest.externals().stream()
                .filter(external -> external.node().equals(node))
                .map(external -> Spec.parse(external.spec()))
                .findFirst()
                .orElseThrow(() -> new StackException("it does not record the external " + node + "."));
    }

    /** Shared libraries keep their interface within a major version, and only add to it. */
    private static VersionRange compatible(Version built) {
        return VersionRange.parse(Lookups.ofVersion(built, "version.major_minor") + ":"
                + built.parts().get(0));
    }

    private Location at() {
        return new Location("the published stack", 0, "");
    }
}
