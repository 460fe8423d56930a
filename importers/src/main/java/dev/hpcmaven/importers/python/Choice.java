package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A value that depends on open conditions. Its cases exclude each other, and none is a choice itself. */
public record Choice(List<Guarded<Object>> cases) {
    static final int MAX_CASES = 256;

    /** The boolean that is true where the condition holds. */
    public static Object of(Guard holds) {
        return of(List.of(new Guarded<>(holds, true), new Guarded<>(holds.not(), false)));
    }

    /** Joins cases with equal values. If one is left, it gives the plain value. */
    public static Object of(List<Guarded<Object>> cases) {
        Map<Object, Guard> joined = new LinkedHashMap<>();
        for (Guarded<Object> each : cases) {
            for (Guarded<Object> inner : cases(each.value(), each.guard())) {
                joined.merge(inner.value(), inner.guard(), Guard::or);
            }
        }
        if (joined.size() > MAX_CASES) {
            throw tooMany();
        }
        if (joined.size() <= 1) {
            return joined.isEmpty() ? Py.NONE : joined.keySet().iterator().next();
        }
        return new Choice(joined.entrySet().stream()
                .map(it -> new Guarded<>(it.getValue(), it.getKey()))
                .toList());
    }

    /** {@code then} where the condition holds, and {@code otherwise} elsewhere. */
    public static Object of(Guard holds, Object then, Object otherwise) {
        return holds.always() ? then : of(List.of(new Guarded<>(holds.not(), otherwise), new Guarded<>(holds, then)));
    }

    /** The cases of any value that are possible within a condition, narrowed to it. */
    public static List<Guarded<Object>> cases(Object value, Guard within) {
        if (!(value instanceof Choice choice)) {
            return within.never() ? List.of() : List.of(new Guarded<>(within, value));
        }
        List<Guarded<Object>> cases = new ArrayList<>();
        for (Guarded<Object> each : choice.cases) {
            Guard both = each.guard().and(within);
            if (!both.never()) {
                cases.add(new Guarded<>(both, each.value()));
            }
        }
        return cases;
    }

    public static PyException tooMany() {
        return new PyException("a value depends on too many conditions");
    }
}
