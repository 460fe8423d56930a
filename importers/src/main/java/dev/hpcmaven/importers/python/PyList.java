package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A list, tuple or set, whose entries may hold only under a condition. A set keeps its order of insertion. */
public final class PyList {
    /** Python's three types. */
    public enum Kind {
        LIST,
        TUPLE,
        SET
    }

    /** Each outcome can become an entry of a descriptor. */
    private static final int MAX_OUTCOMES = 64;

    private final Kind kind;
    private final List<Guarded<Object>> entries = new ArrayList<>();

    public PyList(Kind kind) {
        this.kind = kind;
    }

    public static PyList of(Collection<?> items) {
        return of(Kind.LIST, items);
    }

    public static PyList of(Kind kind, Collection<?> items) {
        PyList list = new PyList(kind);
        items.forEach(item -> list.add(Guard.ALWAYS, item));
        return list;
    }

    public static PyList tuple(Object... items) {
        return of(Kind.TUPLE, List.of(items));
    }

    public Kind kind() {
        return kind;
    }

    /** A {@link Choice} becomes one entry for each case. */
    public void add(Guard guard, Object item) {
        for (Guarded<Object> each : Choice.cases(item, guard)) {
            Guard fresh =
                    kind == Kind.SET ? each.guard().and(holds(each.value()).not()) : each.guard();
            if (!fresh.never()) {
                entries.add(new Guarded<>(fresh, each.value()));
            }
        }
        Py.checkSize(entries.size());
    }

    /** Adds entries, and gives this list. */
    public PyList withAll(List<Guarded<Object>> more) {
        more.forEach(it -> add(it.guard(), it.value()));
        return this;
    }

    /** The items of a list that depends on no open condition. */
    public List<Object> items() {
        if (entries.stream().anyMatch(it -> !it.guard().always())) {
            throw PyException.unsupported("this use of a list with conditional items");
        }
        return entries.stream().map(Guarded::value).toList();
    }

    /** The entries that are possible within a condition, narrowed to it. */
    public List<Guarded<Object>> entries(Guard within) {
        List<Guarded<Object>> narrowed = new ArrayList<>();
        entries.forEach(
                it -> narrowed.addAll(Choice.cases(it.value(), it.guard().and(within))));
        return narrowed;
    }

    /** Each list that it can be within a condition. */
    public List<Guarded<List<Object>>> outcomes(Guard within) {
        List<Guarded<List<Object>>> outcomes = new ArrayList<>(List.of(new Guarded<>(within, new ArrayList<>())));
        for (Guarded<Object> entry : entries) {
            for (int i = outcomes.size() - 1; i >= 0; i--) {
                Guarded<List<Object>> known = outcomes.get(i);
                Guard with = known.guard().and(entry.guard());
                Guard without = known.guard().and(entry.guard().not());
                if (!with.never() && !without.never()) {
                    outcomes.set(i, new Guarded<>(with, known.value()));
                    outcomes.add(new Guarded<>(without, new ArrayList<>(known.value())));
                }
                if (!with.never()) {
                    known.value().add(entry.value());
                }
            }
            if (outcomes.size() > MAX_OUTCOMES) {
                throw Choice.tooMany();
            }
        }
        return outcomes;
    }

    Guard holds(Object item) {
        return entries.stream()
                .filter(it -> Py.same(it.value(), item))
                .map(Guarded::guard)
                .reduce(Guard.NEVER, Guard::or);
    }

    /** Replaces all items, where the condition holds. */
    void replace(Guard guard, List<Object> items) {
        List<Guarded<Object>> kept = entries(guard.not());
        entries.clear();
        entries.addAll(kept);
        items.forEach(item -> add(guard, item));
    }

    List<Guarded<Object>> entries() {
        return entries;
    }
}
