package dev.hpcmaven.bundles.toolchain;

import dev.hpcmaven.bundles.archive.BundleIdentity;
import java.util.stream.Collectors;
import dev.hpcmaven.lockfile.Fingerprint;
import java.util.HashMap;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.List;
import java.util.Map;
import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.stack.Request;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.stack.SiteFile;
import java.util.stream.Stream;
import java.util.TreeMap;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
/** A graph of the lock on one machine: its externals found, and so every condition and build id settled. */
public final class BuildGraph {
    /**
     * The version of the build rules: the environment, the wrappers, the build systems' commands, and how trees are
     * normalised and packed. Raise it with any change to those that could change a bundle's bytes.
     */
    public static final int RULES = 1;

    private final Selection selection;
    private final String libc;
    private final Map<String, External> externals;
    private final Map<Instance, String> ids = new HashMap<>();

    /** Takes each external of {@code assumed} by its node's key. */
    public BuildGraph(Selection assumed, String libc, Map<String, External> externals) {
        this.selection = settle(assumed, externals);
        this.libc = libc;
        this.externals = externals;
        selection.all().forEach(instance -> ids.put(instance, computeId(instance)));
    }

    /**
     * Finds the externals of {@code assumed} and checks what the descriptors say about them.
     *
     * @throws StackException with every problem at once
     */
    public static BuildGraph resolve(Selection assumed, Request request, SiteFile site, Machine machine) {
        ExternalFinder.Result result = find(assumed, request, site, machine);
        Problems.refuse(result.problems());
        BuildGraph graph = new BuildGraph(assumed, machine.libc(), result.found());
        Problems.refuse(graph.built().stream().flatMap(BuildGraph::objections).toList());
        return graph;
    }

    /** The graph with those of its externals settled that the machine has. The others stay as they are declared. */
    public static Selection asFarAsFound(Selection assumed, Request request, SiteFile site, Machine machine) {
        return settle(assumed, find(assumed, request, site, machine).found());
    }

    private static ExternalFinder.Result find(Selection assumed, Request request, SiteFile site, Machine machine) {
        return new ExternalFinder(site, machine).find(Wanted.of(assumed, request.mentions().toList()));
    }

    private static Selection settle(Selection assumed, Map<String, External> externals) {
        return assumed.with(externals.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().spec())));
    }

    /** The lock could not judge a condition on an external's version. Now it can be. */
    private static Stream<String> objections(Instance instance) {
        String with = instance.needs().stream().filter(Instance::isExternal).map(Instance::toString).collect(joining(", "));
        Stream<String> conflicts = instance.possible(instance.descriptor().conflicts()).stream()
                .map(conflict -> conflict.at() + ": " + instance + " cannot be built" + conflict.condition()
                        + (conflict.value().isEmpty() ? "" : ": " + conflict.value()) + "\n  This machine has " + with
                        + ". Install another version, or point to one in site.toml.");
        Stream<String> unlocked = instance.possible(instance.descriptor().depends()).stream()
                .filter(entry -> instance.links().stream().noneMatch(link -> link.answersTo(entry.value().name())))
                .map(entry -> entry.at() + ": " + instance.name() + " needs " + entry.value().name() + entry.condition()
                        + ", which the lock could not know.\n  This machine has " + with + ". Declare that version in"
                        + " stack.toml, under \"compiler\" or \"externals\", and run: mvn hpc:lock");
        return Stream.concat(conflicts, unlocked);
    }

    private String computeId(Instance instance) {
        Fingerprint id = new Fingerprint().add("node", selection.node(instance).hash());
        if (instance.isExternal()) {
            return id.add("found", instance.spec().toString(), external(instance).triple()).finish();
        }
        id.add("rules", String.valueOf(RULES))
                .add("target", instance.target().toString())
                .add("libc", libc, instance.target().platform().toString());
        instance.needs().forEach(needed -> id.add("needs", id(needed)));
        return id.finish();
    }

    public Selection selection() {
        return selection;
    }

    public String libc() {
        return libc;
    }

    /** The instances that are not externals, each after what it needs. */
    public List<Instance> built() {
        return selection.all().stream().filter(instance -> !instance.isExternal()).toList();
    }

    /** The whole build id. */
    public String id(Instance instance) {
        return requireNonNull(ids.get(instance));
    }

    public BundleIdentity identity(Instance instance) {
        return new BundleIdentity(instance.name(), instance.version().toString(), id(instance));
    }

    public External external(Instance instance) {
        return requireNonNull(externals.get(selection.node(instance).key()));
    }
}
