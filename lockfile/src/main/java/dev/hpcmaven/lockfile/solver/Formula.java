package dev.hpcmaven.lockfile.solver;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.StackException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.minisat.core.ICDCL;
import org.sat4j.specs.ContradictionException;
import org.sat4j.specs.ISolver;
import org.sat4j.specs.IVecInt;
import org.sat4j.specs.TimeoutException;

/** A propositional formula. A literal is a variable's number, negated for "not". */
final class Formula {
    static final int TRUE = 1;
    static final int FALSE = -TRUE;

    /** Counted in conflicts, not seconds, so that every machine gives the same answer. Real stacks need hundreds. */
    private static final int MAX_CONFLICTS = 1_000_000;

    private final ISolver solver = SolverFactory.newDefault();
    private final Map<Integer, String> rules = new LinkedHashMap<>();
    private final Map<List<Integer>, Integer> conjunctions = new HashMap<>();

    private final List<int[]> clauses = new ArrayList<>();
    private final GuidedOrder order = new GuidedOrder();

    Formula() {
        ((ICDCL<?>) solver).setOrder(order);
        solver.setTimeoutOnConflicts(MAX_CONFLICTS);
        add(List.of(fresh()));
    }

    int fresh() {
        return solver.nextFreeVarId(true);
    }

    /** A literal that is true exactly when all of these are. */
    int and(Collection<Integer> literals) {
        Set<Integer> sorted = new TreeSet<>(literals);
        sorted.remove(TRUE);
        List<Integer> open = List.copyOf(sorted);
        if (open.contains(FALSE)) {
            return FALSE;
        }
        if (open.size() < 2) {
            return open.isEmpty() ? TRUE : open.get(0);
        }
        return conjunctions.computeIfAbsent(open, all -> {
            int result = fresh();
            define(-result, negate(all));
            return result;
        });
    }

    int and(Integer... literals) {
        return and(List.of(literals));
    }

    int or(Collection<Integer> literals) {
        return -and(negate(literals));
    }

    /** Makes {@code literal} true exactly when one of {@code cases} is. */
    void define(int literal, Collection<Integer> cases) {
        cases.forEach(each -> add(List.of(-each, literal)));
        add(Stream.concat(Stream.of(-literal), cases.stream()).toList());
    }

    /** Makes exactly one of {@code options} true where {@code literal} is, and none where it is not. */
    void choice(int literal, Collection<Integer> options) {
        define(literal, options);
        int earlier = FALSE;
        for (int option : options) {
            add(List.of(-earlier, -option));
            earlier = or(List.of(earlier, option));
        }
    }

    /** A demand that a user wrote, and that an explanation can therefore name: {@code premise} implies {@code then}. */
    void rule(String description, int premise, int then) {
        if (premise != FALSE && then != TRUE) {
            int selector = fresh();
            rules.put(selector, description);
            add(List.of(-selector, -premise, then));
        }
    }

    void add(List<Integer> clause) {
        IVecInt distinct = vector(new LinkedHashSet<>(clause));
        clauses.add(Arrays.copyOf(distinct.toArray(), distinct.size()));
        try {
            solver.addClause(distinct);
        } catch (ContradictionException e) {
            throw new IllegalStateException("Only rules may contradict each other: " + clause, e);
        }
    }

    /** The literals to assume for every rule to be in force. */
    List<Integer> rules() {
        return List.copyOf(rules.keySet());
    }

    /** What plainly follows from the clauses so far, with every rule in force. They must be satisfiable. */
    Consequences consequences() {
        Consequences consequences = new Consequences(clauses, solver.nextFreeVarId(false));
        rules.keySet().forEach(consequences::assume);
        return consequences;
    }

    /** Makes {@link #solve} try these literals first, in this order. That affects which solution it finds, not whether. */
    void guide(List<Integer> literals) {
        order.follow(literals);
    }

    /** The true variables of some solution in which all {@code assumptions} hold. */
    Optional<BitSet> solve(Collection<Integer> assumptions) {
        try {
            if (!solver.isSatisfiable(vector(assumptions))) {
                return Optional.empty();
            }
        } catch (TimeoutException e) {
            throw new StackException("The solver gave up after " + MAX_CONFLICTS + " dead ends. Narrow the request in"
                    + " stack.toml, for example by naming versions or providers.");
        }
        BitSet model = new BitSet();
        Arrays.stream(solver.model()).filter(literal -> literal > 0).forEach(model::set);
        return Optional.of(model);
    }

    /** For an unsatisfiable formula: rules that cannot all hold, of which none can be left out. */
    List<String> clash() {
        List<Integer> core = new ArrayList<>(rules());
        solve(core);
        IVecInt blamed = solver.unsatExplanation();
        if (blamed != null) {
            List<Integer> narrowed = core.stream().filter(blamed::contains).toList();
            if (solve(narrowed).isEmpty()) {
                core.retainAll(narrowed);
            }
        }
        for (int i = core.size() - 1; i >= 0; i--) {
            Integer rule = core.remove(i);
            if (solve(core).isPresent()) {
                core.add(i, rule);
            }
        }
        return core.stream()
                .map(rule -> requireNonNull(rules.get(rule)))
                .distinct()
                .toList();
    }

    private static List<Integer> negate(Collection<Integer> literals) {
        return literals.stream().map(literal -> -literal).toList();
    }

    private static IVecInt vector(Collection<Integer> literals) {
        IVecInt vector = new VecInt(literals.size());
        literals.forEach(vector::push);
        return vector;
    }
}
