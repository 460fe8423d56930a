package dev.hpcmaven.lockfile.spec;

import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;

/** Variant values by variant name. A switch is {@code true} or {@code false}; only a multi-valued one has several. */
public record Settings(SortedMap<String, SortedSet<String>> values) {
    public static final Settings NONE = new Settings(new TreeMap<>());

    /** Whether each value asked for here is among {@code actual}'s; {@code ifAbsent} where it lacks the variant. */
    public Truth holdFor(Settings actual, Truth ifAbsent) {
        Truth result = Truth.TRUE;
        for (Map.Entry<String, SortedSet<String>> wanted : values.entrySet()) {
            Set<String> found = actual.values.get(wanted.getKey());
            result = result.and(found == null ? ifAbsent : Truth.of(found.containsAll(wanted.getValue())));
        }
        return result;
    }

    /** As it follows a name in a spec: {@code +cuda~rocm cuda_arch=80,90}. */
    @Override
    public String toString() {
        return write(1);
    }

    /** With this many of each sign. */
    String write(int signs) {
        StringBuilder switches = new StringBuilder();
        StringBuilder others = new StringBuilder();
        values.forEach((name, set) -> {
            String value = String.join(",", set);
            switch (value) {
                case "true" -> switches.append("+".repeat(signs)).append(name);
                case "false" -> switches.append("~".repeat(signs)).append(name);
                default ->
                    others.append(' ')
                            .append(name)
                            .append("=".repeat(signs))
                            .append(value.matches(SpecParser.BARE_VALUE) ? value : "'" + value + "'");
            }
        });
        return switches.toString() + others;
    }
}
