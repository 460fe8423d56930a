package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.solver.Earlier;
import dev.hpcmaven.lockfile.spec.Platform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers what the solver should keep: the builds of extended stacks, and the earlier lock's versions and providers. */
record EarlierChoices(Lock lock, List<Inheritance> parents, Predicate<String> updated) {
    /** The choices under {@code oldRoots} come first. Those of other graphs follow, so that a new one shares builds. */
    Earlier under(List<String> oldRoots, Platform platform) {
        // A compiler that the stack builds has dependencies of its own, which may differ from the stack's.
        List<Node> packages = withoutCompilers(oldRoots);
        List<Node> compilers = withoutCompilers(
                packages.stream().flatMap(node -> node.compiler().stream()).toList());
        return choices(packages, platform, Optional.of(choices(compilers, platform, Optional.empty())));
    }

    private Earlier choices(List<Node> first, Platform platform, Optional<Earlier> compilers) {
        Earlier choices = new Earlier(new HashMap<>(), new HashMap<>(), new HashMap<>(), compilers);
        for (Node node :
                Stream.concat(first.stream(), lock.nodes().values().stream()).toList()) {
            if (!node.external() && !updated.test(node.name())) {
                add(
                        choices.versions(),
                        node.name(),
                        node.spec().versions().exact().orElseThrow());
            }
            providers(choices, lock, node, updated.negate());
        }
        for (Inheritance parent : parents) {
            for (Node node : parent.published(platform)) {
                if (!node.external()) {
                    add(choices.builds(), node.name(), node.spec());
                }
                providers(choices, parent.lock(), node, virtual -> true);
            }
        }
        return choices;
    }

    private List<Node> withoutCompilers(List<String> roots) {
        Set<String> seen = new LinkedHashSet<>(roots);
        List<String> keys = new ArrayList<>(seen);
        for (int i = 0; i < keys.size(); i++) {
            lock.node(keys.get(i)).edges().stream()
                    .map(Node.Edge::to)
                    .filter(seen::add)
                    .forEach(keys::add);
        }
        return keys.stream().map(lock::node).toList();
    }

    private static void providers(Earlier choices, Lock from, Node node, Predicate<String> kept) {
        for (Node.Edge edge : node.edges()) {
            edge.virtuals().stream()
                    .filter(kept)
                    .forEach(it ->
                            add(choices.providers(), it, from.node(edge.to()).name()));
        }
    }

    private static <T> void add(Map<String, List<T>> lists, String name, T value) {
        lists.computeIfAbsent(name, any -> new ArrayList<>()).add(value);
    }
}
