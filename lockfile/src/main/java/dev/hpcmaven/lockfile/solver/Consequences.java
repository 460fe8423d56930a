package dev.hpcmaven.lockfile.solver;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Unit propagation over a growing set of decisions. It answers most of the search's questions at once, where each call
 * to Sat4j would go through the whole formula again.
 */
final class Consequences {
    private final int[][][] clausesWith;
    private final BitSet implied = new BitSet();
    private final int[] trail;
    private int size;

    Consequences(List<int[]> clauses, int variables) {
        int[] counts = new int[index(-variables) + 1];
        for (int[] clause : clauses) {
            for (int literal : clause) {
                counts[index(literal)]++;
            }
        }
        clausesWith = Arrays.stream(counts).mapToObj(int[][]::new).toArray(int[][][]::new);
        for (int[] clause : clauses) {
            for (int literal : clause) {
                clausesWith[index(literal)][--counts[index(literal)]] = clause;
            }
        }
        trail = new int[variables];
        clauses.stream().filter(clause -> clause.length == 1).forEach(clause -> assume(clause[0]));
    }

    /** If so, the literal holds in every solution. If not, it still may. */
    boolean imply(int literal) {
        return implied.get(index(literal));
    }

    /** Adds a literal and what follows from it. After false, for a contradiction, the caller must {@link #retreat}. */
    boolean assume(int literal) {
        if (imply(literal) || imply(-literal)) {
            return imply(literal);
        }
        int next = size;
        push(literal);
        while (next < size) {
            for (int[] clause : clausesWith(-trail[next++])) {
                if (!propagate(clause)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The number of literals that are implied. */
    int size() {
        return size;
    }

    /** The implied literals, in the order in which they became so. */
    int get(int position) {
        return trail[position];
    }

    /** Forgets what has been assumed since the size was this. */
    void retreat(int to) {
        while (size > to) {
            implied.clear(index(trail[--size]));
        }
    }

    int[][] clausesWith(int literal) {
        return clausesWith[index(literal)];
    }

    /** Implies the clause's literal if only one is not known to be false. False if there is none. */
    private boolean propagate(int[] clause) {
        int open = 0;
        for (int literal : clause) {
            if (!imply(-literal)) {
                if (open != 0 || imply(literal)) {
                    return true;
                }
                open = literal;
            }
        }
        if (open != 0) {
            push(open);
        }
        return open != 0;
    }

    private void push(int literal) {
        implied.set(index(literal));
        trail[size++] = literal;
    }

    private static int index(int literal) {
        return literal > 0 ? 2 * literal : 1 - 2 * literal;
    }
}
