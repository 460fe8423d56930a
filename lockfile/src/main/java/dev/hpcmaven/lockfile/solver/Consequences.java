package dev.hpcmaven.lockfile.solver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;

/**
 * Unit propagation over a growing set of decisions. It answers most of the search's questions at once, where each call
 * to Sat4j would go through the whole formula again.
 */
final class Consequences {
    private final List<List<int[]>> clausesWith = new ArrayList<>();
    private final BitSet implied = new BitSet();

    Consequences(List<int[]> clauses, int variables) {
        for (int i = 0; i <= index(-variables); i++) {
            clausesWith.add(new ArrayList<>(2));
        }
        for (int[] clause : clauses) {
            for (int literal : clause) {
                clausesWith.get(index(literal)).add(clause);
            }
        }
        clauses.stream().filter(clause -> clause.length == 1).forEach(clause -> assume(clause[0]));
    }

    /** If so, the literal holds in every solution. If not, it still may. */
    boolean imply(int literal) {
        return implied.get(index(literal));
    }

    /** Adds a literal, with which the formula must still be satisfiable. */
    void assume(int literal) {
        propagate(List.of(literal), new ArrayList<>());
    }

    /** If so, no solution has all of these literals. If not, there still may be none. */
    boolean refute(List<Integer> literals) {
        List<Integer> added = new ArrayList<>();
        boolean consistent = propagate(literals, added);
        added.forEach(literal -> implied.clear(index(literal)));
        return !consistent;
    }

    /** Stops with false at the first contradiction. */
    private boolean propagate(List<Integer> literals, List<Integer> added) {
        Deque<Integer> pending = new ArrayDeque<>(literals);
        while (!pending.isEmpty()) {
            int next = pending.remove();
            if (imply(-next)) {
                return false;
            }
            if (!imply(next)) {
                implied.set(index(next));
                added.add(next);
                for (int[] clause : clausesWith.get(index(-next))) {
                    lastOpen(clause).ifPresent(pending::add);
                }
            }
        }
        return true;
    }

    /** The clause's only literal that is not known to be false, if it has just one. */
    private OptionalInt lastOpen(int[] clause) {
        OptionalInt open = OptionalInt.empty();
        for (int literal : clause) {
            if (!imply(-literal)) {
                if (open.isPresent()) {
                    return OptionalInt.empty();
                }
                open = OptionalInt.of(literal);
            }
        }
        return open;
    }

    private static int index(int literal) {
        return literal > 0 ? 2 * literal : 1 - 2 * literal;
    }
}
