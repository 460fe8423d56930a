package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Guard;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * A question about a build, and how a descriptor speaks of its answers.
 *
 * @param speller gives specs of which one holds for exactly these answers; none if that cannot be said
 * @param possible what ties its answer to those of other questions
 */
record Topic(Guard.Question question, Function<BitSet, List<String>> speller, Guard possible) {
    /** One spec for each answer. At most one is empty, for an answer that has no name. */
    static Topic named(Guard.Question question, List<String> specs, Guard possible) {
        return new Topic(
                question,
                answers -> {
                    List<String> chosen = answers.stream().mapToObj(specs::get).toList();
                    return chosen.contains("") ? List.of() : chosen;
                },
                possible);
    }

    List<String> holds(BitSet answers) {
        return speller.apply(answers);
    }

    List<String> fails(BitSet answers) {
        return speller.apply(others(answers));
    }

    BitSet others(BitSet answers) {
        BitSet others = (BitSet) answers.clone();
        others.flip(0, question.answers());
        return others;
    }
}
