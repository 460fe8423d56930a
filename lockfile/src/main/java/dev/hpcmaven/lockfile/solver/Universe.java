package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Variant;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;

/** Every package that a request could reach under any choices. */
final class Universe {
    private static final int MAX_DEPTH = 1000;

    private final Formula formula;
    private final Catalogue catalogue;
    private final Request request;
    private final List<Spec> compilers;
    private final Map<String, Vertex> vertices = new HashMap<>();
    private final Set<String> announced = ConcurrentHashMap.newKeySet();
    private final List<Vertex> order = new ArrayList<>();

    Universe(Formula formula, Catalogue catalogue, Request request, List<Spec> compilers) {
        this.formula = formula;
        this.catalogue = catalogue;
        this.request = request;
        this.compilers = compilers;
        // Last first, so that the reversed order starts with what the user listed first.
        for (int i = request.specs().size() - 1; i >= 0; i--) {
            Located<Spec> spec = request.specs().get(i);
            visit(spec.value().name(), spec.at(), 0);
        }
        Collections.reverse(order);
    }

    /** The vertices, each before those that it could depend on, as far as cycles allow. */
    List<Vertex> order() {
        return order;
    }

    Optional<Vertex> find(String name) {
        return Optional.ofNullable(vertices.get(name));
    }

    /** Whether {@code stack.toml} lists it among the externals. */
    boolean isDeclared(Vertex vertex) {
        return request.externals().containsKey(vertex.name());
    }

    /** Whether the stack builds it, or has a descriptor for it that says {@code external = true}. */
    boolean isDescribed(Vertex vertex) {
        return vertex.kind == Vertex.Kind.BUILT || catalogue.replacesWithExternal(vertex.name());
    }

    /** The stack's own compiler. */
    Spec defaultCompiler() {
        return compilers.get(0);
    }

    private Vertex visit(String name, Location at, int depth) {
        Vertex known = vertices.get(name);
        if (known != null) {
            return known;
        }
        if (depth > MAX_DEPTH) {
            throw at.error("dependencies are nested deeper than the limit of " + MAX_DEPTH + ".");
        }
        Vertex vertex = create(name, at);
        vertices.put(name, vertex);
        Map<String, Location> successors = successors(vertex);
        successors.keySet().forEach(this::readAhead);
        for (Map.Entry<String, Location> next : successors.entrySet()) {
            Vertex to = visit(next.getKey(), next.getValue(), depth + 1);
            Vertex.Edge edge = new Vertex.Edge(to, formula.fresh(), new ArrayList<>());
            vertex.edges.put(to.name(), edge);
            to.reasonsToBePresent.add(edge.literal());
        }
        order.add(vertex);
        return vertex;
    }

    /** Has other cores parse what the visit will reach. A descriptor that fails there fails again when it is visited. */
    private void readAhead(String name) {
        if (!request.externals().containsKey(name) && announced.add(name)) {
            ForkJoinPool.commonPool()
                    .submit(() -> catalogue
                            .find(name)
                            .ifPresent(found -> found.depends()
                                    .forEach(entry -> readAhead(entry.value().name()))));
        }
    }

    private Map<String, Location> successors(Vertex vertex) {
        Map<String, Location> names = new TreeMap<>(Comparator.reverseOrder());
        if (vertex.kind == Vertex.Kind.BUILT) {
            vertex.descriptor
                    .depends()
                    .forEach(entry -> names.putIfAbsent(entry.value().name(), entry.at()));
        } else if (vertex.kind == Vertex.Kind.VIRTUAL) {
            catalogue.providersOf(vertex.name()).forEach(provider -> names.put(provider.name(), provider.at()));
        }
        return names;
    }

    private Vertex create(String name, Location at) {
        Optional<Descriptor> descriptor = catalogue.find(name);
        Located<Spec> declared = request.externals().get(name);
        Vertex.Kind kind;
        if (declared != null || descriptor.filter(Descriptor::isExternal).isPresent()) {
            kind = Vertex.Kind.EXTERNAL;
        } else if (descriptor.isPresent()) {
            kind = Vertex.Kind.BUILT;
        } else {
            kind = catalogue.providersOf(name).isEmpty() ? Vertex.Kind.MISSING : Vertex.Kind.VIRTUAL;
        }
        Vertex vertex = new Vertex(
                kind,
                kind == Vertex.Kind.BUILT ? descriptor.orElseThrow() : catalogue.external(name, at),
                declared == null ? Spec.of(name, VersionRange.ANY, Settings.NONE) : declared.value(),
                formula.fresh());
        if (kind == Vertex.Kind.BUILT) {
            vertex.descriptor.releases().forEach(release -> vertex.versions.put(release.version(), formula.fresh()));
            for (Variant variant : vertex.descriptor.variants().values()) {
                Stream.concat(variant.defaults().stream(), variant.values().stream())
                        .forEach(value -> vertex.values(variant.name()).computeIfAbsent(value, it -> formula.fresh()));
            }
        }
        if (isCompiled(vertex)) {
            compilers.forEach(compiler -> vertex.compilers.put(compiler, formula.fresh()));
        }
        return vertex;
    }

    /** A site may have an MPI, or a library that only its site file locates, once for each compiler. */
    private static boolean isCompiled(Vertex vertex) {
        Descriptor descriptor = vertex.descriptor;
        return switch (vertex.kind) {
            case BUILT -> !descriptor.languages().isEmpty();
            case EXTERNAL ->
                descriptor.detection().isEmpty()
                        || descriptor.provides().stream()
                                .anyMatch(provided -> provided.value().name().equals("mpi"));
            case VIRTUAL, MISSING -> false;
        };
    }
}
