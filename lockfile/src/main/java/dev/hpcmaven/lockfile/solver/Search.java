package dev.hpcmaven.lockfile.solver;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.descriptor.Release;
import dev.hpcmaven.lockfile.descriptor.Variant;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.VersionRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Narrows a satisfiable formula down to the one preferred solution. */
final class Search {
    private final Formula formula;
    private final Universe universe;
    private final Earlier earlier;
    private final List<Integer> decided;
    private final Set<Vertex> done = new HashSet<>();
    private final Map<Vertex, Spec> inheritedCompilers = new HashMap<>();
    private BitSet model;

    Search(Formula formula, Universe universe, Earlier earlier, BitSet anySolution) {
        this.formula = formula;
        this.universe = universe;
        this.earlier = earlier;
        this.decided = new ArrayList<>(formula.rules());
        this.model = anySolution;
    }

    Solution run() {
        // One round is enough unless possible dependencies form a cycle, which puts a package before its dependent.
        int before;
        do {
            before = done.size();
            for (Vertex vertex : universe.order()) {
                if (!done.contains(vertex) && isForced(vertex.present)) {
                    decide(vertex);
                }
            }
        } while (done.size() > before);
        for (Vertex vertex : universe.order()) {
            if (!done.contains(vertex) && !prefer(-vertex.present)) {
                decide(vertex);
            }
        }
        return new Solution(model);
    }

    private void decide(Vertex vertex) {
        done.add(vertex);
        if (vertex.kind == Vertex.Kind.BUILT) {
            inherit(vertex);
            first(releases(vertex).stream().map(release -> requireNonNull(vertex.versions.get(release.version()))));
            compiler(vertex);
            vertex.descriptor.variants().values().forEach(variant -> variant(variant, vertex.values(variant.name())));
        } else if (vertex.kind == Vertex.Kind.VIRTUAL) {
            first(providers(vertex).stream().map(Vertex.Edge::literal));
        } else {
            compiler(vertex);
        }
        Spec compiler = inheritedCompilers.get(vertex);
        for (Vertex.Edge edge : vertex.edges.values()) {
            if (compiler != null && holds(edge.literal())) {
                inheritedCompilers.putIfAbsent(edge.to(), compiler);
            }
        }
    }

    /** Takes the version and every variant of the first published build that fits. */
    private void inherit(Vertex vertex) {
        for (Spec build : earlier.builds().getOrDefault(vertex.name(), List.of())) {
            List<Integer> literals = new ArrayList<>();
            literals.add(vertex.versions.getOrDefault(build.versions().exact().orElseThrow(), Formula.FALSE));
            vertex.values.forEach((variant, options) -> {
                Set<String> values = build.variants().values().getOrDefault(variant, new TreeSet<>());
                options.forEach((value, literal) -> literals.add(values.contains(value) ? literal : -literal));
            });
            Optional<BitSet> fitting = formula.solve(
                    Stream.concat(decided.stream(), literals.stream()).toList());
            if (fitting.isPresent()) {
                model = fitting.get();
                decided.addAll(literals);
                return;
            }
        }
    }

    /** The descriptor lists the newest first, and the sort is stable. */
    private List<Release> releases(Vertex vertex) {
        List<Version> kept = earlier.versions().getOrDefault(vertex.name(), List.of());
        return vertex.descriptor.releases().stream()
                .sorted(Comparator.<Release>comparingInt(release -> rank(kept, release.version()))
                        .thenComparing(release -> !release.preferred())
                        .thenComparing(release -> release.version().isPrerelease())
                        .thenComparing(Release::deprecated)
                        .thenComparing(Release::isMoving))
                .toList();
    }

    private List<Vertex.Edge> providers(Vertex virtual) {
        List<String> kept = earlier.providers().getOrDefault(virtual.name(), List.of());
        List<Vertex.Edge> neededAnyway = virtual.edges.values().stream()
                .filter(edge -> isForced(edge.to().present))
                .toList();
        return virtual.edges.values().stream()
                .sorted(Comparator.<Vertex.Edge>comparingInt(
                                edge -> rank(kept, edge.to().name()))
                        .thenComparing(edge -> !neededAnyway.contains(edge))
                        .thenComparing(edge -> edge.to().declared.versions().equals(VersionRange.ANY))
                        .thenComparing(edge -> edge.to().kind != Vertex.Kind.BUILT))
                .toList();
    }

    private void compiler(Vertex vertex) {
        Spec wanted = inheritedCompilers.getOrDefault(vertex, universe.defaultCompiler());
        first(Stream.concat(Stream.ofNullable(vertex.compilers.get(wanted)), vertex.compilers.values().stream()));
        vertex.compilers.forEach((compiler, literal) -> {
            if (holds(literal)) {
                inheritedCompilers.put(vertex, compiler);
            }
        });
    }

    /** The defaults are listed first. Values that a rule demands of a multi-valued variant replace the defaults. */
    private void variant(Variant variant, Map<String, Integer> values) {
        if (variant.type() != Variant.Type.MULTI) {
            first(values.values().stream());
            return;
        }
        boolean demanded = false;
        for (Map.Entry<String, Integer> value : values.entrySet()) {
            if (!variant.defaults().contains(value.getKey())) {
                demanded |= !prefer(-value.getValue());
            }
        }
        for (String value : variant.defaults()) {
            int literal = requireNonNull(values.get(value));
            prefer(demanded ? -literal : literal);
        }
    }

    private void first(Stream<Integer> options) {
        for (int option : options.toList()) {
            if (prefer(option)) {
                return;
            }
        }
    }

    /** Makes {@code literal} true for good if the decisions so far allow it, and false otherwise. */
    private boolean prefer(int literal) {
        boolean possible = isPossible(literal);
        decided.add(possible ? literal : -literal);
        return possible;
    }

    private boolean isForced(int literal) {
        return !isPossible(-literal);
    }

    /** If it is, the current model is one that shows it. */
    private boolean isPossible(int literal) {
        if (holds(literal)) {
            return true;
        }
        decided.add(literal);
        Optional<BitSet> other = formula.solve(decided);
        decided.remove(decided.size() - 1);
        model = other.orElse(model);
        return other.isPresent();
    }

    private boolean holds(int literal) {
        return new Solution(model).holds(literal);
    }

    private static <T> int rank(List<T> list, T item) {
        return list.contains(item) ? list.indexOf(item) : list.size();
    }
}
