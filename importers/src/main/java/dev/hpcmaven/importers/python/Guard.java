package dev.hpcmaven.importers.python;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.RecipeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A condition on questions that have a few answers each, as a reduced ordered decision diagram: two conditions that mean
 * the same are the same object. Guards of different {@link Space}s do not mix.
 */
public final class Guard {
    public static final Guard ALWAYS = new Guard(null, List.of());
    public static final Guard NEVER = new Guard(null, List.of());

    /** The questions of one evaluation. For one thread. */
    public static final class Space {
        private static final int MAX_WORK = 500_000;
        private final Map<List<Object>, Guard> nodes = new HashMap<>();
        private final Map<List<Guard>, Guard> conjunctions = new HashMap<>();
        private int questions;

        public Question ask(int answers) {
            return new Question(this, questions++, answers);
        }
    }

    /** A question whose answers are numbered from 0. */
    public record Question(Space space, int order, int answers) {
        /** The condition that the answer is one of these. */
        public Guard is(IntPredicate answer) {
            return node(i -> answer.test(i) ? ALWAYS : NEVER);
        }

        private Guard node(IntFunction<Guard> branch) {
            List<Guard> branches = new ArrayList<>(answers);
            for (int i = 0; i < answers; i++) {
                branches.add(branch.apply(i));
            }
            if (Collections.frequency(branches, branches.get(0)) == answers) {
                return branches.get(0);
            }
            if (space.conjunctions.size() > Space.MAX_WORK) {
                throw new RecipeException(0, "its conditions are more involved than the limit allows.");
            }
            return space.nodes.computeIfAbsent(List.of(order, branches), any -> new Guard(this, branches));
        }
    }

    private final @Nullable Question question;
    private final List<Guard> branches;
    private @Nullable Guard opposite;

    private Guard(@Nullable Question question, List<Guard> branches) {
        this.question = question;
        this.branches = branches;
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
        return branches.get(answer);
    }

    public Guard not() {
        if (question == null) {
            return of(never());
        }
        if (opposite == null) {
            opposite = question.node(i -> branches.get(i).not());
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
        List<Guard> key = List.of(this, other);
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
        return and(other.not()).never();
    }

    public boolean meets(Guard other) {
        return !and(other).never();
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
            result = asked.equals(question)
                    ? branches.stream().reduce(NEVER, Guard::or)
                    : question.node(i -> branches.get(i).forSome(asked, known));
            known.put(this, result);
        }
        return result;
    }

    private Guard after(Question asked, int answer) {
        return asked.equals(question) ? branches.get(answer) : this;
    }
}
