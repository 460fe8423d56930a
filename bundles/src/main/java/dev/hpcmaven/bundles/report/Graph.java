package dev.hpcmaven.bundles.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The findings in reading order, and the edges among them. A package is known by its position in that order. */
final class Graph {
    private final List<Finding> findings;
    private final Map<String, Integer> byId = new HashMap<>();
    private final List<List<Integer>> dependencies = new ArrayList<>();
    private final List<List<Integer>> users = new ArrayList<>();
    private final int[] levels;
    /** All that each package needs, directly or not. */
    private final BitSet[] below;

    Graph(List<Finding> unsorted) {
        findings = unsorted.stream()
                .sorted(Comparator.comparingInt(
                                (Finding finding) -> Look.of(finding).rank())
                        .thenComparing(Finding::name)
                        .thenComparing(Finding::id))
                .toList();
        levels = new int[size()];
        below = new BitSet[size()];
        for (int node = 0; node < size(); node++) {
            byId.putIfAbsent(finding(node).id(), node);
            users.add(new ArrayList<>());
            below[node] = new BitSet();
        }
        for (int node = 0; node < size(); node++) {
            dependencies.add(finding(node).dependencies().stream()
                    .flatMap(id -> find(id).stream())
                    .distinct()
                    .toList());
            for (int dependency : dependencies(node)) {
                users.get(dependency).add(node);
            }
        }
        rank();
    }

    private void rank() {
        int[] waiting = dependencies.stream().mapToInt(List::size).toArray();
        Deque<Integer> ready = new ArrayDeque<>(IntStream.range(0, size())
                .filter(node -> waiting[node] == 0)
                .boxed()
                .toList());
        while (!ready.isEmpty()) {
            int node = ready.remove();
            for (int user : users(node)) {
                levels[user] = Math.max(levels[user], levels[node] + 1);
                below[user].or(below[node]);
                below[user].set(node);
                if (--waiting[user] == 0) {
                    ready.add(user);
                }
            }
        }
    }

    int size() {
        return findings.size();
    }

    Finding finding(int node) {
        return findings.get(node);
    }

    Optional<Integer> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    String anchor(int node) {
        return "p" + node;
    }

    List<Integer> dependencies(int node) {
        return dependencies.get(node);
    }

    List<Integer> users(int node) {
        return users.get(node);
    }

    /** The length of the longest chain of dependencies below it. */
    int level(int node) {
        return levels[node];
    }

    /** Those dependencies, on lower levels, that it does not also have through another. */
    List<Integer> essential(int node) {
        BitSet implied = new BitSet();
        dependencies(node).forEach(dependency -> implied.or(below[dependency]));
        return dependencies(node).stream()
                .filter(dependency -> !implied.get(dependency) && levels[dependency] < levels[node])
                .toList();
    }

    /** From the highest level down to 0. */
    List<List<Integer>> rows() {
        List<List<Integer>> rows = new ArrayList<>();
        for (int level = Arrays.stream(levels).max().orElse(-1); level >= 0; level--) {
            int wanted = level;
            rows.add(IntStream.range(0, size())
                    .filter(node -> levels[node] == wanted)
                    .boxed()
                    .toList());
        }
        return rows;
    }
}
