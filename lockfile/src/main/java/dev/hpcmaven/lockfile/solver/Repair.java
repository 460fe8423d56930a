package dev.hpcmaven.lockfile.solver;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * Changes a solution as little as it must for some literals to hold. The work follows the size of that change, and not
 * that of the formula. For one question.
 */
final class Repair {
    /** Past this many choices, Sat4j is the faster, because it learns from its dead ends. */
    private static final int MAX_CHOICES = 1000;

    private final Consequences consequences;
    private final Solution start;
    private final IntUnaryOperator rank;
    private int choices;

    /**
     * @param start must agree with all consequences
     * @param rank of a literal; the lowest is tried first
     */
    Repair(Consequences consequences, Solution start, IntUnaryOperator rank) {
        this.consequences = consequences;
        this.start = start;
        this.rank = rank;
    }

    /** Empty if there is no such solution. Where that is too hard to tell, {@code otherwise} is asked. */
    Optional<Solution> with(List<Integer> literals, Supplier<Optional<Solution>> otherwise) {
        int before = consequences.size();
        Optional<Solution> solution = literals.stream().allMatch(consequences::assume) && mend(before)
                ? Optional.of(changed(before))
                : Optional.empty();
        consequences.retreat(before);
        return solution.isEmpty() && choices > MAX_CHOICES ? otherwise.get() : solution;
    }

    /** Only a literal that differs from the old solution can break a clause. Those before {@code from} break none. */
    private boolean mend(int from) {
        for (int position = from; position < consequences.size(); position++) {
            int literal = consequences.get(position);
            if (!start.holds(literal)) {
                for (int[] clause : consequences.clausesWith(-literal)) {
                    if (isBroken(clause)) {
                        return choose(clause, position);
                    }
                }
            }
        }
        return true;
    }

    private boolean isBroken(int[] clause) {
        for (int literal : clause) {
            if (consequences.imply(literal) || (!consequences.imply(-literal) && start.holds(literal))) {
                return false;
            }
        }
        return true;
    }

    private boolean choose(int[] clause, int position) {
        int before = consequences.size();
        for (int literal : Arrays.stream(clause)
                .filter(it -> !consequences.imply(-it))
                .boxed()
                .sorted(Comparator.comparingInt(rank::applyAsInt))
                .toList()) {
            if (++choices > MAX_CHOICES) {
                return false;
            } else if (consequences.assume(literal) && mend(position)) {
                return true;
            }
            consequences.retreat(before);
        }
        return false;
    }

    private Solution changed(int from) {
        BitSet model = (BitSet) start.model().clone();
        for (int position = from; position < consequences.size(); position++) {
            int literal = consequences.get(position);
            model.set(Math.abs(literal), literal > 0);
        }
        return new Solution(model);
    }
}
