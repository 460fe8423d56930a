package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.python.Guard;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * Questions that no condition of a descriptor can ask. A recipe is run for both answers, and the question becomes a
 * leftover only for the builds in which its answer changes something.
 */
final class Unknowns {
    /** Is told where an answer would have mattered. */
    @FunctionalInterface
    interface Leftovers {
        void add(int line, String reason, Guard where);
    }

    private record Doubt(int line, String reason) {}

    private final Conditions conditions;
    private final IntSupplier line;
    private final Map<Guard.Question, Doubt> doubts = new LinkedHashMap<>();

    Unknowns(Conditions conditions, IntSupplier line) {
        this.conditions = conditions;
        this.line = line;
    }

    /** Where the answer to a new question is yes. */
    Guard ask(String reason) {
        Guard.Question question = conditions.ask(2);
        conditions.add(Topic.named(question, List.of("", ""), Guard.ALWAYS));
        doubts.put(question, new Doubt(line.getAsInt(), reason));
        return question.is(i -> i == 0);
    }

    /** What is left of a guard once {@code answer}, which is about one question, holds. */
    static Guard given(Guard guard, Guard answer) {
        return guard.and(answer).forSome(answer.question());
    }

    /** Where the guard holds for some answers. */
    Guard forget(Guard guard) {
        Guard result = guard;
        for (Guard.Question question : in(guard)) {
            result = result.forSome(question);
        }
        return result;
    }

    /** The guard with no for every answer. */
    Guard settle(Guard guard, Leftovers leftovers) {
        Guard result = guard;
        for (Guard.Question question : in(guard)) {
            Guard yes = given(guard, question.is(i -> i == 0));
            Guard no = given(guard, question.is(i -> i == 1));
            Doubt doubt = requireNonNull(doubts.get(question));
            leftovers.add(doubt.line(), doubt.reason(), yes.and(no.not()).or(no.and(yes.not())));
            result = given(result, question.is(i -> i == 1));
        }
        return result;
    }

    /** Those of these questions that a guard depends on. */
    List<Guard.Question> in(Guard guard) {
        return doubts.isEmpty()
                ? List.of()
                : ConditionWriter.questions(guard).stream()
                        .filter(doubts::containsKey)
                        .toList();
    }
}
