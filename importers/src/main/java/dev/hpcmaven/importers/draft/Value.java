package dev.hpcmaven.importers.draft;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A TOML value. */
public sealed interface Value {
    /** A string. Where the descriptor allows look-ups, it holds them as they are written. */
    record Text(String text) implements Value {}

    /** A boolean. */
    record Flag(boolean on) implements Value {}

    /** An integer. */
    record Whole(long number) implements Value {}

    /** A list. */
    record Items(List<Value> items) implements Value {}

    /** An inline table, in the order in which it is written. */
    record Table(Map<String, Value> entries) implements Value {
        public static final Table EMPTY = new Table(Map.of());

        public Table with(String key, Value value) {
            Map<String, Value> more = new LinkedHashMap<>(entries);
            more.put(key, value);
            return new Table(more);
        }

        public Table with(String key, String text) {
            return with(key, of(text));
        }

        public Table with(Table more) {
            Map<String, Value> all = new LinkedHashMap<>(entries);
            all.putAll(more.entries);
            return new Table(all);
        }

        public Table without(String key) {
            Map<String, Value> rest = new LinkedHashMap<>(entries);
            rest.remove(key);
            return new Table(rest);
        }

        /** Adds {@code when} and {@code unless}, as far as the condition has them. */
        public Table when(When condition) {
            return specs("when", condition.when())
                    .specs("when_any", condition.whenAny())
                    .specs("unless", condition.unless())
                    .specs("unless_any", condition.unlessAny());
        }

        private Table specs(String key, List<String> specs) {
            return specs.isEmpty() ? this : with(key, specs.size() == 1 ? of(specs.get(0)) : of(specs));
        }
    }

    static Value of(String text) {
        return new Text(text);
    }

    static Value of(boolean on) {
        return new Flag(on);
    }

    static Value of(long number) {
        return new Whole(number);
    }

    static Value of(List<String> texts) {
        return new Items(texts.stream().map(Value::of).toList());
    }

    static Table table(String key, String text) {
        return Table.EMPTY.with(key, text);
    }

    /** The bare value, or a table with it under {@code key} if there is a condition. */
    static Value conditional(String key, Value value, When when) {
        return when.equals(When.ALWAYS) ? value : Table.EMPTY.with(key, value).when(when);
    }

    /** Text in which nothing is taken for a look-up. */
    static String literal(String text) {
        return text.replace("{{", "{{braces}}");
    }
}
