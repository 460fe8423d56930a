package dev.hpcmaven.lockfile.solver;

import java.util.List;
import org.sat4j.core.LiteralsUtils;
import org.sat4j.minisat.orders.RSATPhaseSelectionStrategy;
import org.sat4j.minisat.orders.VarOrderHeap;

/** Has Sat4j try given literals before its own guesses, so that its first solution is close to the preferred one. */
final class GuidedOrder extends VarOrderHeap {
    private int[] guide = {};
    private int next;

    GuidedOrder() {
        super(new RSATPhaseSelectionStrategy());
    }

    void follow(List<Integer> literals) {
        guide = literals.stream().mapToInt(LiteralsUtils::toInternal).toArray();
        next = 0;
    }

    @Override
    public int select() {
        while (next < guide.length) {
            int literal = guide[next++];
            if (lits.isUnassigned(literal)) {
                return literal;
            }
        }
        return super.select();
    }

    @Override
    public void undo(int variable) {
        next = 0;
        super.undo(variable);
    }
}
