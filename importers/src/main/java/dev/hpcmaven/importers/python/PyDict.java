package dev.hpcmaven.importers.python;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** A dictionary in order of insertion, whose entries may hold only under a condition. */
public final class PyDict {
    private record Slot(Object key, Guard present, Object value) {}

    private final Map<Object, Slot> slots = new LinkedHashMap<>();

    public static PyDict of(Map<?, ?> entries) {
        PyDict dict = new PyDict();
        entries.forEach((key, value) -> dict.put(Guard.ALWAYS, key, value));
        return dict;
    }

    public void put(Guard guard, Object key, Object value) {
        slots.merge(
                identity(key),
                new Slot(key, guard, value),
                (old, any) -> new Slot(
                        key,
                        old.present().or(guard),
                        old.present().implies(guard) ? value : Choice.of(guard, value, old.value())));
        Py.checkSize(slots.size());
    }

    /** The entries of a dictionary that depends on no open condition. */
    public Map<Object, Object> toMap() {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Object pair : pairs().items()) {
            List<Object> both = ((PyList) pair).items();
            map.put(both.get(0), both.get(1));
        }
        return map;
    }

    /** A tuple for each key and value. */
    public PyList pairs() {
        return view(PyList::tuple);
    }

    PyList view(BinaryOperator<Object> item) {
        PyList list = new PyList(PyList.Kind.LIST);
        for (Slot slot : slots.values()) {
            Choice.cases(slot.value(), slot.present())
                    .forEach(it -> list.add(it.guard(), item.apply(slot.key(), it.value())));
        }
        return list;
    }

    PyList keys() {
        PyList list = new PyList(PyList.Kind.LIST);
        slots.values().forEach(slot -> list.add(slot.present(), slot.key()));
        return list;
    }

    Object get(Object key, Object fallback) {
        Slot slot = slots.get(identity(key));
        return slot == null ? fallback : Choice.of(slot.present(), slot.value(), fallback);
    }

    void remove(Guard guard, Object key) {
        slots.computeIfPresent(
                identity(key),
                (any, old) -> old.present().implies(guard)
                        ? null
                        : new Slot(key, old.present().and(guard.not()), old.value()));
    }

    private static Object identity(Object key) {
        return key instanceof PyList ? List.of(Py.repr(key)) : key;
    }
}
