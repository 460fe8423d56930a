package dev.hpcmaven.lockfile.lock;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.RecipeHash;
import dev.hpcmaven.lockfile.solver.Earlier;
import dev.hpcmaven.lockfile.solver.Solver;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.Request;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the lock for a stack. The same inputs give the same lock on any machine. */
public final class Locker {
    /** The value of {@code update} that moves every package. */
    public static final String ALL = "all";

    private final Catalogue catalogue;
    private final Lock earlier;
    private final Predicate<String> updated;
    private final Pins pins;
    private final Map<String, Node> byHash = new HashMap<>();
    private final SortedMap<String, Node> byKey = new TreeMap<>();

    private Locker(Catalogue catalogue, Lock earlier, Set<String> update, Pinner pinner) {
        this.catalogue = catalogue;
        this.earlier = earlier;
        this.updated = name -> update.contains(ALL) || update.contains(name);
        this.pins = new Pins(catalogue.stack(), earlier, updated, pinner);
    }

    /**
     * Solves every graph and pins its sources.
     *
     * @param earlier its versions, providers and pins are kept where they still fit
     * @param update the packages for which they are not, or {@link #ALL}
     */
    public static Lock lock(StackFile stack, Catalogue catalogue, Lock earlier, Set<String> update, Pinner pinner) {
        Set<String> locked = new TreeSet<>(Set.of(ALL));
        for (Node node : earlier.nodes().values()) {
            locked.add(node.name());
            node.edges().forEach(edge -> locked.addAll(edge.virtuals()));
        }
        for (String name : update) {
            if (!locked.contains(name) && !catalogue.knows(name)) {
                throw new StackException("-Dhpc.update: " + Suggestions.unknown("package", name, locked));
            }
        }
        Locker locker = new Locker(catalogue, earlier, update, pinner);
        return new Lock(stack.requests().stream().map(locker::graph).toList(), locker.byKey);
    }

    private Graph graph(Request request) {
        Optional<Graph> before = earlier.graphs().stream()
                .filter(graph -> graph.target().platform() == request.target().platform()
                        && graph.profiles().equals(request.profiles()))
                .findFirst();
        List<String> oldRoots = before.map(Graph::allRoots).orElse(List.of());
        SortedSet<String> roots = new TreeSet<>(solve(request, oldRoots));
        SortedMap<String, String> separate = new TreeMap<>();
        for (Located<Spec> spec : request.separate()) {
            String text = spec.value().toString();
            Stream<String> own = before.stream()
                    .flatMap(graph -> Stream.ofNullable(graph.separate().get(text)));
            separate.put(
                    text,
                    solve(
                                    request.alone(spec),
                                    Stream.concat(own, oldRoots.stream()).toList())
                            .get(0));
        }
        return new Graph(request.target(), request.profiles(), roots, separate);
    }

    private List<String> solve(Request request, List<String> oldRoots) {
        List<Instance> roots = Solver.solve(catalogue, request, choices(oldRoots));
        Map<Instance, Node> nodes = new HashMap<>();
        Function<Instance, Node> made = instance -> requireNonNull(nodes.get(instance));
        for (Instance instance : Instance.closure(roots, Instance::needs)) {
            nodes.put(instance, node(instance, made, request));
        }
        return roots.stream().map(made).map(Node::key).toList();
    }

    /** The earlier choices under these roots, and then those of the other graphs, so that a new one shares builds. */
    private Earlier choices(List<String> oldRoots) {
        Earlier choices = new Earlier(new HashMap<>(), new HashMap<>());
        for (Node node : earlier.closure(Stream.concat(oldRoots.stream(), earlier.nodes().keySet().stream())
                .toList())) {
            if (!node.external() && !updated.test(node.name())) {
                choices.versions()
                        .computeIfAbsent(node.name(), name -> new ArrayList<>())
                        .add(node.spec().versions().exact().orElseThrow());
            }
            for (Node.Edge edge : node.edges()) {
                edge.virtuals().stream()
                        .filter(updated.negate())
                        .forEach(virtual -> choices.providers()
                                .computeIfAbsent(virtual, name -> new ArrayList<>())
                                .add(earlier.node(edge.to()).name()));
            }
        }
        return choices;
    }

    private Node node(Instance instance, Function<Instance, Node> made, Request request) {
        Map<Origin, Node.Input> inputs = inputs(instance);
        Fingerprint hash = new Fingerprint()
                .add(
                        instance.isExternal() ? "external" : "package",
                        instance.name(),
                        "" + instance.spec().versions());
        instance.spec()
                .variants()
                .values()
                .forEach((name, values) -> hash.add("variant " + name, values.toArray(String[]::new)));
        RecipeHash.add(
                instance, origin -> requireNonNull(inputs.get(origin)).pin().sha256(), hash);
        Optional<Node> compiler = instance.compiler().map(made);
        compiler.ifPresent(node -> hash.add("compiler", node.hash()));
        List<Node.Edge> edges = new ArrayList<>();
        for (Instance.Link link : instance.links()) {
            Node to = made.apply(link.to());
            edges.add(new Node.Edge(to.key(), link.types(), link.virtuals()));
            hash.add(
                    "dependency",
                    to.hash(),
                    link.types().toString(),
                    link.virtuals().toString());
        }
        return byHash.computeIfAbsent(hash.finish(), digest -> {
            Node node = new Node(
                    freeKey(instance.name(), request),
                    instance.spec(),
                    instance.isExternal(),
                    digest, Optional.empty(), compiler.map(Node::key),
                    edges,
                    List.copyOf(inputs.values()));
            byKey.put(node.key(), node);
            return node;
        });
    }

    private Map<Origin, Node.Input> inputs(Instance instance) {
        Map<Origin, Node.Input> inputs = new LinkedHashMap<>();
        BiConsumer<Node.Role, Origin> add =
                (role, origin) -> inputs.put(origin, new Node.Input(role, pins.pin(instance, role, origin)));
        if (!instance.isExternal()) {
            Descriptor descriptor = instance.descriptor();
            descriptor.release(instance.version()).origin().ifPresent(origin -> add.accept(Node.Role.SOURCE, origin));
            instance.possible(descriptor.extraSources())
                    .forEach(it -> add.accept(Node.Role.EXTRA, it.value().origin()));
            instance.possible(descriptor.patches())
                    .forEach(it -> add.accept(Node.Role.PATCH, it.value().origin()));
        }
        return inputs;
    }

    private String freeKey(String name, Request request) {
        Platform platform = request.target().platform();
        String graph = (platform == Platform.X86_64 ? "" : "/" + platform.architecture())
                + (request.profiles().isEmpty() ? "" : "/" + String.join(",", request.profiles()));
        return Stream.concat(
                        Stream.of(name, name + graph),
                        IntStream.iterate(2, n -> n + 1).mapToObj(n -> name + graph + "/" + n))
                .filter(key -> !byKey.containsKey(key))
                .findFirst()
                .orElseThrow();
    }
}
