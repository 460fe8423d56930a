package dev.hpcmaven.importers.draft;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.descriptor.DescriptorReader;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a draft as a person would lay it out. */
public final class DraftWriter {
    private static final int WIDTH = 110;
    private static final Pattern BARE_KEY = Pattern.compile("[A-Za-z_][\\w-]*");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}&&[^\t\n]]");

    private DraftWriter() {}

    /** {@code origin} says where the recipes came from. */
    public static String write(Draft draft, String origin) {
        StringBuilder out = new StringBuilder();
        Stream.concat(Stream.of(origin), draft.notice().stream().map(block -> "\n" + block))
                .flatMap(String::lines)
                .forEach(line -> out.append(("# " + CONTROL.matcher(line).replaceAll(" ")).stripTrailing() + "\n"));
        out.append("\nformat = " + DescriptorReader.FORMAT + "\nname = " + TomlFiles.quote(draft.name()) + "\n");
        String table = "";
        for (Key key : Key.values()) {
            for (Map.Entry<String, Value> entry : draft.get(key).entrySet()) {
                if (!key.table.equals(table)) {
                    table = key.table;
                    out.append("\n[" + table + "]\n");
                }
                out.append(assignment(entry.getKey(), entry.getValue(), key.name.isEmpty()) + "\n");
            }
        }
        return out.toString();
    }

    private static String assignment(String key, Value value, boolean unwrapSingle) {
        if (!(value instanceof Value.Items list)) {
            return key(key) + " = " + inline(value);
        }
        List<String> items = list.items().stream().map(DraftWriter::inline).toList();
        String line = key(key) + " = "
                + (unwrapSingle && items.size() == 1 ? items.get(0) : "[" + String.join(", ", items) + "]");
        boolean tables = items.size() > 1 && list.items().stream().anyMatch(Value.Table.class::isInstance);
        return line.length() <= WIDTH && !tables && !line.contains("\n")
                ? line
                : items.stream().map(item -> "  " + item + ",\n").collect(joining("", key(key) + " = [\n", "]"));
    }

    private static String inline(Value value) {
        if (value instanceof Value.Text text) {
            return string(text.text());
        } else if (value instanceof Value.Flag flag) {
            return String.valueOf(flag.on());
        } else if (value instanceof Value.Whole whole) {
            return String.valueOf(whole.number());
        } else if (value instanceof Value.Items list) {
            List<String> items = list.items().stream().map(DraftWriter::inline).toList();
            String line = "[" + String.join(", ", items) + "]";
            return line.length() <= WIDTH || list.items().stream().noneMatch(Value.Table.class::isInstance)
                    ? line
                    : items.stream().map(item -> "    " + item + ",\n").collect(joining("", "[\n", "  ]"));
        }
        Map<String, Value> entries = ((Value.Table) value).entries();
        return entries.isEmpty()
                ? "{}"
                : entries.entrySet().stream()
                        .map(entry -> key(entry.getKey()) + " = " + inline(entry.getValue()))
                        .collect(joining(", ", "{ ", " }"));
    }

    private static String key(String key) {
        return BARE_KEY.matcher(key).matches() ? key : TomlFiles.quote(key);
    }

    /** Shell text and regular expressions read best without escapes. */
    private static String string(String text) {
        boolean escapes = text.contains("\"") || text.contains("\\") || text.contains("\n");
        if (!escapes || CONTROL.matcher(text).find() || text.contains("'''") || text.endsWith("''")) {
            return TomlFiles.quote(text);
        }
        if (text.contains("\n")) {
            return "'''\n" + text + "'''";
        }
        return text.contains("'") ? "'''" + text + "'''" : "'" + text + "'";
    }
}
