package dev.hpcmaven.lockfile.lock;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One graph of the lock, joined with its descriptors. */
public final class Selection {
    private final Lock lock;
    private final Graph graph;
    private final Catalogue catalogue;
    private final Map<String, Instance> byKey = new LinkedHashMap<>();
    private final Map<Instance, Node> nodes = new HashMap<>();

    private Selection(Lock lock, Graph graph, Catalogue catalogue, Map<String, Spec> found) {
        this.lock = lock;
        this.graph = graph;
        this.catalogue = catalogue;
        for (Node node : lock.closure(graph.allRoots())) {
            Instance.Kind external = found.containsKey(node.key()) ? Instance.Kind.FOUND : Instance.Kind.ASSUMED;
            Instance instance = new Instance(
                    descriptor(node),
                    node.external() ? external : Instance.Kind.BUILT,
                    found.getOrDefault(node.key(), node.spec()),
                    graph.target(),
                    node.compiler().map(this::instance),
                    node.edges().stream()
                            .map(edge -> new Instance.Link(instance(edge.to()), edge.types(), edge.virtuals()))
                            .toList());
            byKey.put(node.key(), instance);
            nodes.put(instance, node);
        }
    }

    /** The graph, knowing of its externals only what is declared. */
    public static Selection of(Lock lock, Graph graph, Catalogue catalogue) {
        return new Selection(lock, graph, catalogue, Map.of());
    }

    private Descriptor descriptor(Node node) {
        return node.external()
                ? catalogue.external(node.name(), new Location(StackFile.NAME, 0, ""))
                : catalogue.find(node.name()).orElseThrow(() -> new StackException(catalogue.unknown(node.name())));
    }

    /** The same graph, with the exact spec that the machine has for each external, by node key. */
    public Selection with(Map<String, Spec> found) {
        return new Selection(lock, graph, catalogue, found);
    }

    public Graph graph() {
        return graph;
    }

    public Lock lock() {
        return lock;
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    /** What the stack asks for; those that were solved together come first. */
    public List<Instance> roots() {
        return graph.allRoots().stream().map(this::instance).toList();
    }

    /** Every instance, each after what it needs. */
    public List<Instance> all() {
        return List.copyOf(byKey.values());
    }

    /** The builds of one package. */
    public List<Instance> named(String name) {
        List<Instance> named =
                byKey.values().stream().filter(it -> it.name().equals(name)).toList();
        if (named.isEmpty()) {
            throw new StackException("In the graph for " + graph + ": "
                    + Suggestions.unknown(
                            "package",
                            name,
                            byKey.values().stream().map(Instance::name).toList()));
        }
        return named;
    }

    public Instance instance(String key) {
        return requireNonNull(byKey.get(key), key);
    }

    public Node node(Instance instance) {
        return requireNonNull(nodes.get(instance));
    }

    /** The hash that the node should have, given its descriptor, its pins and the hashes of what it needs. */
    public String recomputeHash(Instance instance) {
        // The hash keeps open whatever depends on the machine, so it is taken without what was found there.
        Selection declared = of(lock, graph, catalogue);
        Instance open = declared.instance(node(instance).key());
        return NodeHash.of(
                open,
                (role, origin) -> declared.pin(open, role, origin),
                needed -> declared.node(needed).hash());
    }

    /** The pin of one of this instance's sources or patches. */
    public Pin pin(Instance instance, Node.Role role, Origin origin) {
        String name = new Addresses(instance).name(origin);
        return node(instance).inputs().stream()
                .filter(input -> input.role() == role
                        && (role == Node.Role.SOURCE || input.pin().name().equals(name)))
                .map(Node.Input::pin)
                .findFirst()
                .orElseThrow(() -> new StackException(instance + " has no pin for " + name + ". Run: mvn hpc:lock"));
    }
}
