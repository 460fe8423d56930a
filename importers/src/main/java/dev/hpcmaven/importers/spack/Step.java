package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import java.util.List;
import java.util.Map;

/** One thing that the build does, where {@code guard} holds. */
sealed interface Step {
    Guard guard();

    int line();

    /** A program. {@code directory} is absolute, and {@code capture} may be empty. */
    record Run(
            Guard guard,
            int line,
            List<Guarded<String>> words,
            String directory,
            Map<String, List<Guarded<String>>> variables,
            boolean parallel,
            String capture)
            implements Step {}

    /** A step in a loop over the matches of a search. */
    record Looped(Guard guard, int line, Step step, String search) implements Step {}

    /** A file edit or a search, with its operands by their descriptor keys. */
    record Edit(Guard guard, int line, Map<String, String> operands) implements Step {}

    /**
     * A phase as the base class does it.
     *
     * @param own the recipe's arguments or targets
     * @param spelt the same as plain steps, for where the descriptor's build system cannot do it
     */
    record Standard(Guard guard, int line, String phase, List<Guarded<String>> own, List<Step> spelt, boolean plain)
            implements Step {}
}
