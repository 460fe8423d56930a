package dev.hpcmaven.bundles.toolchain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.bundles.toolchain.internal.BuildIds;
import dev.hpcmaven.bundles.toolchain.internal.CompilerOptions;
import dev.hpcmaven.bundles.toolchain.internal.Libcs;
import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.stack.Request;
import dev.hpcmaven.lockfile.stack.SiteFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A graph of the lock on one machine: its externals found, and so every condition and build id settled. */
public final class BuildGraph {
    /**
     * The version of the build rules: the environment, the wrappers, the build systems' commands, and how trees are
     * normalised and packed. Raise it with any change to those that could change a bundle's bytes.
     */
    public static final int RULES = 2;

    private final Selection selection;
    private final Libcs libcs;
    private final Map<String, External> externals;
    private final Set<String> inherited;
    private final Map<Instance, String> ids = new HashMap<>();
    private final Map<Instance, WorkingFolder> folders = new HashMap<>();
    private final Set<Instance> developed = new HashSet<>();

    private BuildGraph(
            Selection settled,
            String libc,
            Map<String, External> externals,
            Map<String, String> given,
            Set<String> inherited) {
        this.inherited = inherited;
        this.selection = settled;
        this.libcs = new Libcs(settled, libc, externals);
        this.externals = externals;
        BuildIds computed = new BuildIds(this);
        for (Instance instance : settled.all()) {
            String id = given.get(settled.node(instance).key());
            ids.put(instance, id == null ? computed.preferring(instance, inherited) : id);
        }
    }

    /**
     * A graph that was built elsewhere. All maps are by node key.
     *
     * @param settled has the externals of the machine that built it
     * @param externals what this machine has in their place, which may be of other versions, or nothing
     */
    public static BuildGraph published(
            Selection settled, String libc, Map<String, External> externals, Map<String, String> ids) {
        return new BuildGraph(settled, libc, externals, ids, Set.of());
    }

    /**
     * Finds the externals of {@code assumed} and checks what the descriptors say about them.
     *
     * @throws StackException with every problem at once
     */
    public static BuildGraph resolve(Selection assumed, Request request, SiteFile site, Machine machine) {
        ExternalFinder.Result result = find(assumed, request, site, machine);
        Problems.refuse(result.problems());
        BuildGraph graph =
                new BuildGraph(settle(assumed, result.found()), machine.libc(), result.found(), Map.of(), Set.of());
        Problems.refuse(graph.built().stream()
                .flatMap(BuildGraph::objections)
                .distinct()
                .toList());
        if (graph.isPinned() && !machine.runs(graph.libc())) {
            throw new StackException("The stack's compiler makes programs for " + graph.libc()
                    + ", and this machine has " + machine.libc()
                    + ". Choose another \"compiler\" in stack.toml, or build on a newer system.");
        }
        return graph;
    }

    /**
     * This graph on top of published stacks that have these build ids. A package that one of them published under earlier
     * build rules, for a machine like this one, keeps its id, and so its bundle.
     */
    public BuildGraph extending(Set<String> published) {
        return published.isEmpty() ? this : new BuildGraph(selection, libcs.machine(), externals, Map.of(), published);
    }

    /**
     * This graph with some packages built from working folders, by name.
     *
     * <p>They and their dependents get ids of their own. The digits that name a folder stay the same from one edit to the
     * next, because a build that saw its prefix move would start afresh. The other digits follow the edits.
     */
    public BuildGraph developing(Map<String, WorkingFolder> byName) {
        if (byName.isEmpty()) {
            return this;
        }
        BuildGraph graph = new BuildGraph(selection, libcs.machine(), externals, Map.of(), inherited);
        byName.forEach((name, folder) -> selection.named(name).forEach(instance -> {
            if (instance.isExternal()) {
                throw new StackException("-Dhpc.develop: " + instance
                        + " comes from the machine. Take it out of \"externals\" in stack.toml.");
            }
            graph.folders.put(instance, folder);
        }));
        for (Instance instance : selection.all()) {
            Optional<WorkingFolder> folder = graph.workingFolder(instance);
            if (folder.isPresent() || instance.needs().stream().anyMatch(graph::isDeveloped)) {
                Fingerprint place = new Fingerprint()
                        .add(
                                "develop",
                                id(instance),
                                folder.map(it -> it.path().toString()).orElse(""));
                Fingerprint content = new Fingerprint()
                        .add("files", folder.map(WorkingFolder::digest).orElse(""));
                for (Instance needed : instance.needs()) {
                    place.add("needs", Fingerprint.abbreviate(graph.id(needed)));
                    content.add("needs", graph.id(needed));
                }
                String start = Fingerprint.abbreviate(place.finish());
                graph.ids.put(instance, start + content.finish().substring(start.length()));
                graph.developed.add(instance);
            }
        }
        return graph;
    }

    /** The folder that stands in for this package's source. */
    public Optional<WorkingFolder> workingFolder(Instance instance) {
        return Optional.ofNullable(folders.get(instance));
    }

    /** Whether this package, or one below it, comes from a working folder. */
    public boolean isDeveloped(Instance instance) {
        return developed.contains(instance);
    }

    /** Whether any package comes from a working folder. */
    public boolean isDeveloped() {
        return !developed.isEmpty();
    }

    /** The graph with those of its externals settled that the machine has. The others stay as they are declared. */
    public static Selection asFarAsFound(Selection assumed, Request request, SiteFile site, Machine machine) {
        return settle(assumed, find(assumed, request, site, machine).found());
    }

    private static ExternalFinder.Result find(Selection assumed, Request request, SiteFile site, Machine machine) {
        return new ExternalFinder(site, machine)
                .find(Wanted.of(assumed, request.mentions().toList()));
    }

    private static Selection settle(Selection assumed, Map<String, External> externals) {
        return assumed.with(externals.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().spec())));
    }

    /** The lock could not judge a condition on an external's version. Now it can be. */
    private static Stream<String> objections(Instance instance) {
        String with = instance.needs().stream()
                .filter(Instance::isExternal)
                .map(Instance::toString)
                .collect(joining(", "));
        Stream<String> conflicts = instance.possible(instance.descriptor().conflicts()).stream()
                .map(conflict -> conflict.at() + ": " + instance + " cannot be built" + conflict.condition()
                        + (conflict.value().isEmpty() ? "" : ": " + conflict.value()) + "\n  This machine has " + with
                        + ". Install another version, or point to one in site.toml.");
        Stream<String> unlocked = instance.possible(instance.descriptor().depends()).stream()
                .filter(entry -> instance.links().stream()
                        .noneMatch(link -> link.answersTo(entry.value().name())))
                .map(entry -> entry.at() + ": " + instance.name() + " needs "
                        + entry.value().name() + entry.condition()
                        + ", which the lock could not know.\n  This machine has " + with + ". Declare that version in"
                        + " stack.toml, under \"compiler\" or \"externals\", and run: mvn hpc:lock");
        Stream<String> tooOld = instance.languages().stream()
                .flatMap(language -> instance.compiler(language).stream())
                .flatMap(compiler -> CompilerOptions.objection(compiler).stream());
        return Stream.of(tooOld, conflicts, unlocked).flatMap(lines -> lines);
    }

    public Selection selection() {
        return selection;
    }

    /** The C library that a machine needs in order to run the whole graph. */
    public String libc() {
        return libcs.newest();
    }

    /** The C library against which this package is built. */
    public String libc(Instance instance) {
        return libcs.of(instance);
    }

    /** The C library of the machine that builds. */
    public String machineLibc() {
        return libcs.machine();
    }

    /** Whether every compiler is a package of the stack that has its own C library. */
    public boolean isPinned() {
        return libcs.arePinned();
    }

    /** The instances that are not externals, each after what it needs. */
    public List<Instance> built() {
        return selection.all().stream()
                .filter(instance -> !instance.isExternal())
                .toList();
    }

    /** The whole build id. */
    public String id(Instance instance) {
        return requireNonNull(ids.get(instance));
    }

    public BundleIdentity identity(Instance instance) {
        return new BundleIdentity(
                instance.name(), instance.version() + (isDeveloped(instance) ? "-develop" : ""), id(instance));
    }

    /** Whether this machine has the external. Only a published graph can lack one. */
    public boolean has(Instance external) {
        return externals.containsKey(selection.node(external).key());
    }

    public External external(Instance instance) {
        return Optional.ofNullable(externals.get(selection.node(instance).key()))
                .orElseThrow(() -> new StackException("This needs the external " + instance
                        + ", which this machine lacks." + " Install it, or point to it in site.toml."));
    }

    public Map<String, External> externals() {
        return externals;
    }
}
