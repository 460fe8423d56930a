package dev.hpcmaven.lockfile.solver;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Solves the {@code specs} of one request together. */
public final class Solver {
    private final Catalogue catalogue;
    private final Request request;
    private final Formula formula = new Formula();
    private final Universe universe;
    private final Map<Vertex, Instance> instances = new HashMap<>();
    private final Map<Spec, Instance> compilers;

    private Solver(Catalogue catalogue, Request request, Earlier earlier) {
        this.catalogue = catalogue;
        this.request = request;
        this.compilers = Compilers.of(catalogue, request, earlier);
        this.universe = new Universe(formula, catalogue, request, List.copyOf(compilers.keySet()));
    }

    /**
     * One instance for each spec of the request, in its order. The result depends on the arguments alone.
     *
     * @throws StackException naming the rules that clash, or a name that is unknown
     */
    public static List<Instance> solve(Catalogue catalogue, Request request, Earlier earlier) {
        Names.check(catalogue, request);
        return new Solver(catalogue, request, earlier).solve(earlier);
    }

    private List<Instance> solve(Earlier earlier) {
        // A value or a prerelease that only a published build has must be among the solver's options.
        Literals literals = new Literals(formula, universe, request.target());
        for (Vertex vertex : universe.order()) {
            for (Spec build : earlier.builds().getOrDefault(vertex.name(), List.of())) {
                literals.demand(vertex, build);
                vertex.published.add(build.versions().exact().orElseThrow());
            }
        }
        List<Demands.Fault> faults = Rules.write(formula, universe, catalogue, request);
        Solution solution = search(earlier);
        for (Demands.Fault fault : faults) {
            if (solution.holds(fault.literal())) {
                throw fault.error().get();
            }
        }
        return request.specs().stream()
                .map(spec -> instance(universe.find(spec.value().name()).orElseThrow(), solution))
                .toList();
    }

    /** Cycles are rare, so each is ruled out only once a solution has it. */
    private Solution search(Earlier earlier) {
        while (true) {
            Solution solution = Search.preferred(formula, universe, earlier).orElseThrow(this::clash);
            List<Vertex> cycle = solution.cycle(universe.order());
            if (cycle.isEmpty()) {
                return solution;
            }
            List<Integer> edges = IntStream.range(1, cycle.size())
                    .mapToObj(i -> cycle.get(i - 1).edge(cycle.get(i).name()).literal())
                    .toList();
            String names = cycle.stream().map(Vertex::name).collect(joining(" -> "));
            formula.rule("dependencies cannot form the cycle " + names, formula.and(edges), Formula.FALSE);
        }
    }

    private StackException clash() {
        return new StackException("No graph for " + request + " meets all of these:\n  "
                + String.join("\n  ", formula.clash())
                + "\nChange one of them, or give a spec its own build by moving it to \"separate\" in stack.toml."
                + " To leave out a platform or a mix of profiles, set \"platforms\" or \"combinations\" there."
                + "\nThen run: mvn hpc:lock");
    }

    private Instance instance(Vertex vertex, Solution solution) {
        Instance known = instances.get(vertex);
        if (known == null) {
            known = switch (vertex.kind) {
                case VIRTUAL -> instance(solution.edges(vertex).get(0).to(), solution);
                case BUILT -> built(vertex, solution);
                case EXTERNAL, MISSING ->
                    new Instance(
                            vertex.descriptor,
                            Instance.Kind.ASSUMED,
                            vertex.declared,
                            request.target(),
                            compiler(vertex, solution),
                            List.of());
            };
            instances.put(vertex, known);
        }
        return known;
    }

    private Instance built(Vertex vertex, Solution solution) {
        SortedMap<String, Instance.Link> links = new TreeMap<>();
        for (Vertex.Edge edge : solution.edges(vertex)) {
            Instance to = instance(edge.to(), solution);
            Instance.Link link =
                    links.computeIfAbsent(to.name(), name -> new Instance.Link(to, new TreeSet<>(), new TreeSet<>()));
            edge.causes().stream()
                    .filter(cause -> solution.holds(cause.literal()))
                    .forEach(cause -> link.types().addAll(cause.types()));
            if (edge.to().kind == Vertex.Kind.VIRTUAL) {
                link.virtuals().add(edge.to().name());
            }
        }
        SortedMap<String, SortedSet<String>> variants = new TreeMap<>();
        vertex.exists.forEach((variant, literal) -> {
            if (solution.holds(literal)) {
                variants.put(variant, new TreeSet<>(solution.chosen(vertex.values(variant))));
            }
        });
        VersionRange version =
                VersionRange.exactly(solution.chosen(vertex.versions).get(0));
        return new Instance(
                vertex.descriptor,
                Instance.Kind.BUILT,
                Spec.of(vertex.name(), version, new Settings(variants)),
                request.target(),
                compiler(vertex, solution),
                List.copyOf(links.values()));
    }

    private Optional<Instance> compiler(Vertex vertex, Solution solution) {
        return solution.chosen(vertex.compilers).stream().findFirst().map(compilers::get);
    }
}
