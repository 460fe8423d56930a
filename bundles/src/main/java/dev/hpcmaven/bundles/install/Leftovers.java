package dev.hpcmaven.bundles.install;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Leftover;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.ArrayList;
import java.util.List;

/** Keeps a half-converted recipe from being built as if it were whole. */
final class Leftovers {
    private Leftovers() {}

    /** Throws a {@link StackException} that lists every leftover which applies to one of these builds. */
    static void refuse(List<Instance> toBuild) {
        List<String> problems = new ArrayList<>();
        for (Instance instance : toBuild) {
            List<Conditional<Leftover>> open =
                    instance.possible(instance.descriptor().leftovers());
            if (!open.isEmpty()) {
                problems.add(instance + " is not built, because its import left something out:"
                        + open.stream()
                                .map(it -> "\n  " + it.at() + ": " + it.value())
                                .collect(joining())
                        + "\nSay each in the descriptor, or decide that it does not matter. Then delete its entry"
                        + " from leftovers and run: mvn hpc:lock && mvn install");
            }
        }
        Problems.refuse(problems);
    }
}
