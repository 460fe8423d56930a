package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The arguments of a call. */
public record Arguments(List<Object> positional, Map<String, Object> named) {
    public static Arguments of(Object... positional) {
        return new Arguments(List.of(positional), Map.of());
    }

    public int size() {
        return positional.size();
    }

    public Object get(int position) {
        return get(position, "number " + (position + 1));
    }

    public Object get(int position, String name) {
        return find(position, name).orElseThrow(() -> new PyException("the argument " + name + " is missing"));
    }

    public Object get(int position, String name, Object fallback) {
        return find(position, name).orElse(fallback);
    }

    /** {@code position} is -1 for an argument that can only be named. */
    public Optional<Object> find(int position, String name) {
        return Optional.ofNullable(position >= 0 && position < size() ? positional.get(position) : named.get(name));
    }

    public String text(int position) {
        return Py.text(get(position));
    }

    /** The same, with {@code self} in front. */
    public Arguments after(Object first) {
        List<Object> all = new ArrayList<>(positional);
        all.add(0, first);
        return new Arguments(all, named);
    }
}
