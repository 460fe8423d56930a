package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One request as a formula, with room for given numbers of copies. */
final class Problem {
    private final Request request;
    private final Map<Spec, Instance> compilers;
    private final Copies copies;
    private final Formula formula;
    private final Universe universe;
    private final Needs needs;
    private final List<Demands.Fault> faults;

    /** @param builds what extended stacks have published, by name */
    Problem(
            Catalogue catalogue,
            Request request,
            Map<Spec, Instance> compilers,
            Map<String, List<Spec>> builds,
            Copies copies) {
        this.request = request;
        this.compilers = compilers;
        this.copies = copies;
        this.formula = new Formula(!copies.equals(Copies.ONE_EACH));
        this.universe = new Universe(formula, catalogue, request, List.copyOf(compilers.keySet()), copies);
        this.needs = new Needs(universe);
        Views views = new Views(formula, universe);
        Literals literals = new Literals(formula, universe, views, request.target(), compilers);
        // A value or a prerelease that only a published build or a preference has must be among the solver's options.
        for (Vertex vertex : universe.order()) {
            for (Spec build : builds.getOrDefault(vertex.name(), List.of())) {
                literals.demand(vertex, build);
                vertex.published.add(build.versions().exact().orElseThrow());
            }
            universe.preferences(vertex).forEach(spec -> literals.offer(vertex, spec.variants()));
        }
        this.faults = Rules.write(formula, universe, literals, needs, catalogue, request);
        if (universe.hasCopies()) {
            views.write();
        }
    }

    Copies copies() {
        return copies;
    }

    /**
     * The roots of the preferred graph; empty if there is no graph.
     *
     * @throws StackException if that graph uses a misspelt name
     */
    Optional<List<Instance>> preferred(Earlier earlier) {
        return withoutCycle(() -> Search.preferred(formula, universe, earlier)).map(solution -> {
            for (Demands.Fault fault : faults) {
                if (solution.holds(fault.literal())) {
                    throw fault.error().get();
                }
            }
            Instances instances = new Instances(solution, request.target(), compilers);
            return universe.roots().stream().map(instances::at).toList();
        });
    }

    /** The fewest duplicates that a graph can have; empty if there is no graph. */
    Optional<Integer> fewestDuplicates() {
        formula.guide(new Preferences(universe, Earlier.NOTHING).guess(universe.defaultCompiler()));
        Optional<Integer> fewest = Optional.empty();
        Optional<Solution> better = any(Formula.TRUE);
        while (better.isPresent()) {
            int count = (int) duplicates().stream().filter(better.get()::holds).count();
            fewest = Optional.of(count);
            better = count == 0 ? Optional.empty() : any(formula.atMost(count - 1, duplicates()));
        }
        return fewest;
    }

    /** Rules out for good each graph with more duplicates. */
    void allowDuplicates(int most) {
        formula.add(List.of(formula.atMost(most, duplicates())));
    }

    /**
     * For a formula without a graph: room for the further copies that could resolve its clashes.
     *
     * @throws StackException naming rules that clash however many copies there are
     */
    Copies roomForAGraph() {
        List<Integer> suspects = new ArrayList<>(formula.rules());
        Copies more = copies;
        // Independent clashes are all found in this formula, which saves writing a new one for each.
        do {
            List<Integer> blamed = formula.blame(suspects, Formula.TRUE);
            Set<String> names = lacking(blamed.stream().map(formula::describe).toList(), Copies.MOST);
            if (names.isEmpty()) {
                throw refusal(clash(blamed, Formula.TRUE));
            }
            more = oneMoreOf(names, more);
            suspects.removeIf(rule -> needs.asksForAny(formula.describe(rule), names));
        } while (formula.solve(suspects).isEmpty());
        return more;
    }

    /** Room for the further copies with which a graph could have fewer duplicates than the fewest that it can have here. */
    Copies roomForFewerThan(int fewest) {
        return fewest < 2
                ? copies
                : oneMoreOf(lacking(clash(formula.rules(), formula.atMost(fewest - 1, duplicates())), fewest), copies);
    }

    private Copies oneMoreOf(Set<String> names, Copies start) {
        Copies more = start;
        for (String name : names) {
            more = more.with(name, copies.of(name) + 1);
        }
        return more;
    }

    /** The names of which these rules could use more copies than there is room for, up to {@code most}. */
    private Set<String> lacking(List<String> clash, int most) {
        Set<String> names = new TreeSet<>();
        needs.views(clash).forEach((name, views) -> {
            if (Math.min(views, Math.min(most, Copies.MOST)) > copies.of(name)) {
                names.add(name);
            }
        });
        return names;
    }

    private List<String> clash(List<Integer> suspects, int given) {
        return formula.clash(suspects, given).stream()
                .map(formula::describe)
                .distinct()
                .toList();
    }

    private StackException refusal(List<String> clash) {
        List<String> lines = new ArrayList<>(clash);
        needs.views(clash).forEach((name, views) -> {
            if (views > Copies.MOST) {
                lines.add("a graph can have at most " + Copies.MOST + " copies of " + name);
            }
        });
        return new StackException("No graph for " + request + " meets all of these:\n  "
                + String.join("\n  ", lines)
                + "\nChange one of them, or give a spec its own build by moving it to \"separate\" in stack.toml."
                + " To leave out a platform or a mix of profiles, set \"platforms\" or \"combinations\" there."
                + "\nThen run: mvn hpc:lock");
    }

    /** For each copy but the first of its name, the literal that is true where it is present. */
    private List<Integer> duplicates() {
        return universe.order().stream()
                .filter(vertex -> universe.copies(vertex.name()).get(0) != vertex)
                .map(vertex -> vertex.present)
                .toList();
    }

    private Optional<Solution> any(int given) {
        return withoutCycle(() -> formula.solve(formula.rules(), given).map(Solution::new));
    }

    /** Cycles are rare, so each is ruled out only once a solution has it. */
    private Optional<Solution> withoutCycle(Supplier<Optional<Solution>> search) {
        while (true) {
            Optional<Solution> solution = search.get();
            List<Vertex> cycle = solution.map(it -> it.cycle(universe.order())).orElse(List.of());
            if (cycle.isEmpty()) {
                return solution;
            }
            List<Integer> edges = IntStream.range(1, cycle.size())
                    .mapToObj(i ->
                            cycle.get(i - 1).edge(cycle.get(i).name()).targets().get(cycle.get(i)))
                    .toList();
            formula.rule("dependencies cannot form the cycle " + describe(cycle), formula.and(edges), Formula.FALSE);
        }
    }

    /** A cycle through several copies of the same packages reads like the one through a single copy of each. */
    private String describe(List<Vertex> cycle) {
        List<String> names =
                new ArrayList<>(cycle.stream().map(Vertex::name).distinct().toList());
        if (universe.hasCopies()) {
            Vertex first = universe.order().stream()
                    .filter(it -> names.contains(it.name()))
                    .findFirst()
                    .orElseThrow();
            Collections.rotate(names, -names.indexOf(first.name()));
        }
        return String.join(" -> ", names) + " -> " + names.get(0);
    }
}
