package dev.hpcmaven.importers.python;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.RecipeException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition on questions that have a few answers each, as a reduced ordered decision diagram: two conditions that mean
 * the same are the same object. Guards of different {@link Space}s do not mix.
 */
public final class Guard {
    public static final Guard ALWAYS = new Guard(null, new Guard[0], 1);
    public static final Guard NEVER = new Guard(null, new Guard[0], 0);

    /** The questions of one evaluation. For one thread. */
    public static final class Space {
        private static final int MAX_WORK = 500_000;
        private static final int MAX_COMPARISONS = 20_000_000;

        private final Map<Shape, Guard> nodes = new HashMap<>();
        private final Map<Long, Guard> conjunctions = new HashMap<>();
        private int questions;
        private int comparisons;

        private void checkLimits() {
            if (conjunctions.size() > MAX_WORK || comparisons > MAX_COMPARISONS) {
                throw new RecipeException(0, "its conditions are more involved than the limit allows.");
            }
        }

        public Question ask(int answers) {
            return new Question(this, questions++, answers);
        }
    }

    /** What makes two nodes the same. */
    private static final class Shape {
        private final int order;
        private final Guard[] branches;

        Shape(int order, Guard[] branches) {
            this.order = order;
            this.branches = branches;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Shape shape && order == shape.order && Arrays.equals(branches, shape.branches);
        }

        @Override
        public int hashCode() {
            int hash = order;
            for (Guard branch : branches) {
                hash = 31 * hash + branch.number;
            }
            return hash;
        }
    }

    /** A question whose answers are numbered from 0. */
    public record Question(Space space, int order, int answers) {
        /** The condition that the answer is one of these. */
        public Guard is(IntPredicate answer) {
            return node(i -> answer.test(i) ? ALWAYS : NEVER);
        }

        private Guard node(IntFunction<Guard> branch) {
            Guard[] branches = new Guard[answers];
            boolean same = true;
            for (int i = 0; i < answers; i++) {
                branches[i] = branch.apply(i);
                same &= branches[i].number == branches[0].number;
            }
            if (same) {
                return branches[0];
            }
            space.checkLimits();
            return space.nodes.computeIfAbsent(
                    new Shape(order, branches), any -> new Guard(this, branches, space.nodes.size() + 2));
        }
    }

    private final @Nullable Question question;
    private final Guard[] branches;

    /** Unique within its space. */
    private final int number;

    private @Nullable Guard opposite;

    private Guard(@Nullable Question question, Guard[] branches, int number) {
        this.question = question;
        this.branches = branches;
        this.number = number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return number;
    }

    public static Guard of(boolean holds) {
        return holds ? ALWAYS : NEVER;
    }

    public boolean always() {
        return this == ALWAYS;
    }

    public boolean never() {
        return this == NEVER;
    }

    /** The first question that it depends on. Not for the two constants. */
    public Question question() {
        return requireNonNull(question);
    }

    /** What is left of it after an answer to {@link #question}. */
    public Guard branch(int answer) {
        return branches[answer];
    }

    public Guard not() {
        if (question == null) {
            return of(never());
        }
        if (opposite == null) {
            opposite = question.node(i -> branches[i].not());
            opposite.opposite = this;
        }
        return opposite;
    }

    public Guard and(Guard other) {
        if (never() || other.always() || this == other) {
            return this;
        }
        if (always() || other.never()) {
            return other;
        }
        Question first = question().order() <= other.question().order() ? question() : other.question();
        Long key = pair(other);
        Guard known = first.space().conjunctions.get(key);
        if (known == null) {
            known = first.node(i -> after(first, i).and(other.after(first, i)));
            first.space().conjunctions.put(key, known);
        }
        return known;
    }

    public Guard or(Guard other) {
        return not().and(other.not()).not();
    }

    public boolean implies(Guard other) {
        return !meets(other.not());
    }

    public boolean meets(Guard other) {
        return meets(other, new HashSet<>());
    }

    /** Builds no nodes, and stops at the first way for both to hold. */
    private boolean meets(Guard other, Set<Long> seen) {
        if (question == null || other.question == null || this == other) {
            return !never() && !other.never();
        }
        if (other == opposite || !seen.add(pair(other))) {
            return false;
        }
        Question first = question.order <= other.question.order ? question : other.question;
        first.space.comparisons++;
        first.space.checkLimits();
        for (int i = 0; i < first.answers; i++) {
            if (after(first, i).meets(other.after(first, i), seen)) {
                return true;
            }
        }
        return false;
    }

    /** One key for both orders. The odd factor keeps keys distinct, and spreads their hash codes. */
    private long pair(Guard other) {
        return (((long) Math.min(number, other.number) << 32) | Math.max(number, other.number)) * 0x9e3779b97f4a7c15L;
    }

    /** Where it holds for some answer to this question. */
    public Guard forSome(Question asked) {
        return forSome(asked, new HashMap<>());
    }

    private Guard forSome(Question asked, Map<Guard, Guard> known) {
        if (question == null || question.order() > asked.order()) {
            return this;
        }
        Guard result = known.get(this);
        if (result == null) {
            result = asked.order == question.order
                    ? Stream.of(branches).reduce(NEVER, Guard::or)
                    : question.node(i -> branches[i].forSome(asked, known));
            known.put(this, result);
        }
        return result;
    }

    private Guard after(Question asked, int answer) {
        return question != null && asked.order == question.order ? branches[answer] : this;
    }
}
