package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Solves the {@code specs} of one request together. */
public final class Solver {
    private final Catalogue catalogue;
    private final Request request;
    private final Earlier earlier;
    private final Map<Spec, Instance> compilers;

    private Solver(Catalogue catalogue, Request request, Earlier earlier, Map<Spec, Instance> compilers) {
        this.catalogue = catalogue;

        this.earlier = earlier;
        this.compilers = compilers;
        this.request = PinnedTools.added(
                catalogue, request, compilers.values().iterator().next());
    }

    /**
     * One instance for each spec of the request, in its order. The result depends on the arguments alone. It has one
     * instance of each package if that is possible, and otherwise as few more as builds need for their tools.
     *
     * @throws StackException naming the rules that clash, or a name that is unknown
     */
    public static List<Instance> solve(Catalogue catalogue, Request request, Earlier earlier) {
        SpecFlags flags = new SpecFlags(catalogue, request);
        Names.check(catalogue, flags.rest());
        Solver solver = new Solver(catalogue, flags.rest(), earlier, Compilers.of(catalogue, request, earlier));
        return flags.give(solver.solve(), earlier.builds());
    }

    private List<Instance> solve() {
        return problem(Copies.ONE_EACH).preferred(earlier).orElseGet(this::withDuplicates);
    }

    private List<Instance> withDuplicates() {
        Problem problem = roomy();
        Copies room = problem.copies();
        for (Map.Entry<String, Set<String>> before :
                earlier.graph().keysByName().entrySet()) {
            room = room.with(before.getKey(), before.getValue().size());
        }
        if (!room.equals(problem.copies())) {
            problem = problem(room);
        }
        problem.allowDuplicates(problem.fewestDuplicates().orElseThrow());
        return problem.preferred(earlier).orElseThrow();
    }

    /**
     * Makes room for more copies until there is a graph, and no further room could give one with fewer duplicates. It
     * starts from a new formula: one that the earlier lock has guided could show other clashes, and lead to another lock.
     */
    private Problem roomy() {
        Problem problem = problem(Copies.ONE_EACH);
        while (true) {
            Optional<Integer> fewest = problem.fewestDuplicates();
            Copies more = fewest.isPresent() ? problem.roomForFewerThan(fewest.get()) : problem.roomForAGraph();
            if (more.equals(problem.copies())) {
                return problem;
            }
            problem = problem(more);
        }
    }

    private Problem problem(Copies copies) {
        return new Problem(catalogue, request, compilers, earlier.builds(), copies);
    }
}
