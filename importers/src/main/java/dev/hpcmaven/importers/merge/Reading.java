package dev.hpcmaven.importers.merge;

import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.draft.When;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The list entries that one recipe gives under one set of choices. None of them has a condition. */
public final class Reading {
    /** A list of the descriptor. {@code name} is empty unless the table's keys are the package's own. */
    record Place(Key key, String name) {}

    private final Map<Place, List<Value>> entries = new LinkedHashMap<>();

    public void add(Key key, Value value) {
        add(key, "", value);
    }

    public void add(Key key, String text) {
        add(key, "", Value.of(text));
    }

    public void add(Key table, String name, Value value) {
        entries.computeIfAbsent(new Place(table, name), any -> new ArrayList<>())
                .add(value);
    }

    /** {@code directory} is empty for the source folder. */
    public void addPatch(String file, long strip, String directory) {
        Value.Table patch = Value.table("file", file);
        patch = strip == 1 ? patch : patch.with("strip", Value.of(strip));
        patch = directory.isEmpty() ? patch : patch.with("directory", directory);
        add(Key.PATCHES, patch.entries().size() == 1 ? Value.of(file) : patch);
    }

    public void addAll(Reading other) {
        other.entries.forEach((place, values) -> values.forEach(value -> add(place.key(), place.name(), value)));
    }

    /** Whether any entry holds this text. */
    public boolean mentions(String text) {
        return entries.toString().contains(text);
    }

    /** Whether both have the same entries. */
    public boolean sameAs(Reading other) {
        return entries.equals(other.entries);
    }

    /** Writes each entry once if all readings have it, and else under the conditions of those that do. */
    public static void merge(List<Reading> readings, Function<BitSet, List<When>> conditions, Draft draft) {
        Set<Place> places = new LinkedHashSet<>();
        readings.forEach(reading -> places.addAll(reading.entries.keySet()));
        for (Place place : places) {
            List<List<Value>> lists = readings.stream()
                    .map(reading -> reading.entries.getOrDefault(place, List.of()))
                    .toList();
            boolean ordered = !Set.of(Key.DEPENDS, Key.CONFLICTS, Key.PROVIDES, Key.CHECK_FILES, Key.OPTIONS)
                    .contains(place.key());
            for (Shared<Value> shared : ordered ? Shared.align(lists) : Shared.union(lists)) {
                for (When when : either(conditions.apply(shared.owners()))) {
                    Value entry = conditional(place.key(), shared.item(), when);
                    if (place.name().isEmpty()) {
                        draft.add(place.key(), entry);
                    } else {
                        draft.add(place.key(), place.name(), entry);
                    }
                }
            }
        }
    }

    /** One condition for several, as far as each is a single spec. */
    private static List<When> either(List<When> conditions) {
        List<String> specs =
                conditions.stream().flatMap(it -> it.when().stream()).toList();
        boolean plain = conditions.stream()
                .allMatch(it ->
                        it.when().size() == 1 && it.equals(When.of(it.when().get(0))));
        return plain && specs.size() > 1 ? List.of(new When(List.of(), List.of(), specs, List.of())) : conditions;
    }

    private static Value conditional(Key key, Value value, When when) {
        if (value instanceof Value.Table table) {
            return table.when(when);
        }
        String name = switch (key) {
            case DEPENDS, CONFLICTS, PROVIDES -> "spec";
            case PATCHES -> "file";
            default -> "value";
        };
        return Value.conditional(name, value, when);
    }
}
