package dev.hpcmaven.lockfile.solver;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Literals that are true where dependencies lead from one vertex to another. They are exact because a solution has no cycle. */
final class Paths {
    private final Formula formula;
    private final Universe universe;
    private final Map<List<Vertex>, Integer> reaches = new HashMap<>();

    Paths(Formula formula, Universe universe) {
        this.formula = formula;
        this.universe = universe;
    }

    int between(Vertex from, Vertex to) {
        Integer known = reaches.get(List.of(from, to));
        if (known != null || !universe.above(to).contains(from)) {
            return known == null ? Formula.FALSE : known;
        }
        int literal = formula.fresh();
        reaches.put(List.of(from, to), literal);
        List<Integer> paths = new ArrayList<>();
        for (Vertex.Edge edge : from.edges.values()) {
            edge.targets()
                    .forEach((next, taken) -> paths.add(next == to ? taken : formula.and(taken, between(next, to))));
        }
        formula.define(literal, paths);
        return literal;
    }

    /** For {@code top} and all that could lie below it. One pass over the edges serves them all. */
    Map<Vertex, Integer> from(Vertex top) {
        Map<Vertex, Integer> reached = new LinkedHashMap<>(Map.of(top, top.present));
        Map<Vertex, List<Integer>> ways = new LinkedHashMap<>();
        List<Vertex> found = new ArrayList<>(List.of(top));
        for (int i = 0; i < found.size(); i++) {
            int here = requireNonNull(reached.get(found.get(i)));
            for (Vertex.Edge edge : found.get(i).edges.values()) {
                edge.targets().forEach((next, taken) -> {
                    if (!reached.containsKey(next)) {
                        reached.put(next, formula.fresh());
                        found.add(next);
                    }
                    ways.computeIfAbsent(next, any -> new ArrayList<>()).add(formula.and(here, taken));
                });
            }
        }
        ways.remove(top);
        ways.forEach((vertex, all) -> formula.define(requireNonNull(reached.get(vertex)), all));
        return reached;
    }
}
