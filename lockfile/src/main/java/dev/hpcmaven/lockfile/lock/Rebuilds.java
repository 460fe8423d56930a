package dev.hpcmaven.lockfile.lock;

import static java.util.stream.Collectors.toSet;

import dev.hpcmaven.lockfile.spec.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Counts the builds that a change of the lock causes. */
public final class Rebuilds {
    private Rebuilds() {}

    /** A line for each of the platform's graphs that has builds which the earlier lock had in none of its own. */
    public static List<String> between(Lock before, Lock after, Platform platform) {
        List<String> lines = new ArrayList<>();
        for (Graph graph : after.graphs()) {
            if (graph.target().platform() == platform) {
                Set<String> known = before.graphs().stream()
                        .filter(old -> old.target() == graph.target())
                        .flatMap(old -> built(before, old).stream())
                        .collect(toSet());
                List<String> all = built(after, graph);
                long fresh = all.stream().filter(hash -> !known.contains(hash)).count();
                if (fresh > 0) {
                    lines.add(fresh + " of " + all.size() + (all.size() == 1 ? " package" : " packages")
                            + (fresh == 1 ? " needs" : " need") + " a new build (" + graph + ")");
                }
            }
        }
        return lines;
    }

    private static List<String> built(Lock lock, Graph graph) {
        return lock.closure(graph.allRoots()).stream()
                .filter(node -> !node.external())
                .map(Node::hash)
                .toList();
    }
}
