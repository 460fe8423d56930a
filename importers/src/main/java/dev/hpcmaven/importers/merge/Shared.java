package dev.hpcmaven.importers.merge;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An item, and the indexes of the lists that have it. */
public record Shared<T>(T item, BitSet owners) {
    /** One list of which each given list is the subsequence that it owns. */
    public static <T> List<Shared<T>> align(List<List<T>> lists) {
        List<Shared<T>> merged = new ArrayList<>();
        for (int owner = 0; owner < lists.size(); owner++) {
            int cursor = 0;
            for (T item : lists.get(owner)) {
                int at = cursor;
                while (at < merged.size() && !merged.get(at).item().equals(item)) {
                    at++;
                }
                if (at == merged.size()) {
                    at = cursor;
                    merged.add(at, new Shared<>(item, new BitSet()));
                }
                merged.get(at).owners().set(owner);
                cursor = at + 1;
            }
        }
        return merged;
    }

    /** Each distinct item once, for lists whose order means nothing. */
    public static <T> List<Shared<T>> union(List<List<T>> lists) {
        Map<T, Shared<T>> merged = new LinkedHashMap<>();
        for (int owner = 0; owner < lists.size(); owner++) {
            for (T item : lists.get(owner)) {
                merged.computeIfAbsent(item, it -> new Shared<>(it, new BitSet()))
                        .owners()
                        .set(owner);
            }
        }
        return List.copyOf(merged.values());
    }
}
