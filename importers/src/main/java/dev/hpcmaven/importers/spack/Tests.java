package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Key;
import java.util.List;
import java.util.regex.Pattern;

/** Writes what {@code spack install --test=root} adds to a build as {@code [check] tests}. Tests never change a build. */
final class Tests {
    /** The recipe must be evaluated again without its tests. */
    static final class Unconvertible extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final Pattern BUILDS_DIFFERENTLY = Pattern.compile("\\.run_tests\\b");

    private Tests() {}

    static void write(Evaluation evaluation, List<Builder> builders) {
        if (evaluation.dependencies().hasSomeForTests()
                || BUILDS_DIFFERENTLY.matcher(evaluation.recipe().text()).find()) {
            return;
        }
        List<Object> before = effects(evaluation);
        try {
            for (Builder builder : builders) {
                new StepWriter(evaluation).add(Key.CHECK_TESTS, builder.tests());
            }
        } catch (RecipeException limit) {
            throw new Unconvertible();
        }
        if (!effects(evaluation).equals(before)) {
            throw new Unconvertible();
        }
    }

    /** What decides which builds there are, and what they need. */
    private static List<Object> effects(Evaluation evaluation) {
        return List.of(
                evaluation.output().unsettled(),
                evaluation.output().objections(),
                evaluation.dependencies().direct(List.of("build", "link", "run")),
                evaluation.dependencies().undeclared(),
                evaluation.actions().runsCommands());
    }
}
