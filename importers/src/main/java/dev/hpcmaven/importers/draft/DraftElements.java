package dev.hpcmaven.importers.draft;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A draft as the descriptor reader would get it from its text, at a fraction of the cost of parsing that. */
public final class DraftElements {
    private DraftElements() {}

    /** Errors call it {@code shownAs}, and name no line. */
    public static Element of(Draft draft, String shownAs) {
        Value.Table file = Value.table("name", draft.name());
        for (Key key : Key.values()) {
            List<String> path = key.table.isEmpty() ? List.of() : List.of(key.table.split("\\."));
            for (Map.Entry<String, Value> entry : draft.get(key).entrySet()) {
                file = put(file, path, entry.getKey(), entry.getValue());
            }
        }
        return element(file, new Location(shownAs, 0, ""));
    }

    /** What a descriptor has in one of a draft's places. */
    static Map<String, Value> entries(Element descriptor, Key key) {
        Optional<Element> table = Optional.of(descriptor);
        for (String part : key.table.isEmpty() ? List.<String>of() : List.of(key.table.split("\\."))) {
            table = table.flatMap(it -> it.find(part));
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        table.ifPresent(it -> it.entries().forEach((name, element) -> {
            boolean isOwn = key.name.isEmpty()
                    ? Stream.of(Key.values()).noneMatch(other -> other.table.equals(key.table + "." + name))
                    : name.equals(key.name);
            if (isOwn) {
                entries.put(name, value(element));
            }
        }));
        return entries;
    }

    private static Value value(Element element) {
        if (element.isTable()) {
            Map<String, Value> entries = new LinkedHashMap<>();
            element.entries().forEach((key, inner) -> entries.put(key, value(inner)));
            return new Value.Table(entries);
        } else if (element.isList()) {
            return new Value.Items(
                    element.list().stream().map(DraftElements::value).toList());
        } else if (element.isBoolean()) {
            return Value.of(element.bool());
        }
        return element.isInteger() ? Value.of(element.integer()) : Value.of(element.string());
    }

    private static Value.Table put(Value.Table table, List<String> path, String key, Value value) {
        if (path.isEmpty()) {
            return table.with(key, value);
        }
        Value.Table inner = table.entries().get(path.get(0)) instanceof Value.Table known ? known : Value.Table.EMPTY;
        return table.with(path.get(0), put(inner, path.subList(1, path.size()), key, value));
    }

    private static Element element(Value value, Location at) {
        if (value instanceof Value.Text text) {
            return Element.string(text.text(), at);
        } else if (value instanceof Value.Flag flag) {
            return Element.bool(flag.on(), at);
        } else if (value instanceof Value.Whole whole) {
            return Element.integer(whole.number(), at);
        } else if (value instanceof Value.Items list) {
            return Element.list(
                    list.items().stream().map(item -> element(item, at)).toList(), at);
        }
        Map<String, Element> entries = new HashMap<>();
        ((Value.Table) value)
                .entries()
                .forEach((key, inner) -> entries.put(
                        key,
                        element(inner, new Location(at.file(), 0, at.key().isEmpty() ? key : at.key() + "." + key))));
        return Element.table(entries, at);
    }
}
