package dev.hpcmaven.importers.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads an argument list that tree-sitter has accepted, if it holds only names, one-line strings without prefix or
 * escape, and tuples of these. Most of a recipe is such lists, and this gives the same nodes without fetching any.
 */
final class PlainArguments {
    private static final Map<String, String> CONSTANTS = Map.of("True", "true", "False", "false", "None", "none");

    /** Makes a node that has a place. */
    @FunctionalInterface
    interface Nodes {
        Syntax at(String type, String field, int start, int end, List<Syntax> children);
    }

    private final byte[] source;
    private final Nodes nodes;
    private int at;

    private PlainArguments(byte[] source, int start, Nodes nodes) {
        this.source = source;
        this.at = start;
        this.nodes = nodes;
    }

    /** Null if the list that opens at {@code start} holds anything else. */
    static @Nullable Syntax read(byte[] source, int start, String field, Nodes nodes) {
        return new PlainArguments(source, start, nodes).list("argument_list", field);
    }

    private @Nullable Syntax list(String type, String field) {
        boolean outer = type.equals("argument_list");
        int start = at++;
        List<Syntax> items = new ArrayList<>();
        boolean comma = true;
        while (next() != ')') {
            Syntax item = comma ? item(outer) : null;
            if (item == null) {
                return null;
            }
            items.add(item);
            comma = next() == ',';
            at += comma ? 1 : 0;
        }
        // One item in brackets is no tuple without a comma.
        return outer || comma || items.size() > 1 ? nodes.at(type, field, start, ++at, items) : null;
    }

    private @Nullable Syntax item(boolean outer) {
        Syntax first = value("", outer);
        if (first == null || !first.is("identifier") || next() != '=') {
            return first;
        }
        at++;
        Syntax value = value("value", outer);
        return value == null
                ? null
                : nodes.at(
                        "keyword_argument",
                        "",
                        first.start(),
                        value.end(),
                        List.of(nodes.at("identifier", "name", first.start(), first.end(), List.of()), value));
    }

    private @Nullable Syntax value(String field, boolean outer) {
        byte first = next();
        int start = at;
        if (first == '(') {
            return outer ? list("tuple", field) : null;
        } else if (first == '"' || first == '\'') {
            do {
                at++;
            } while (source[at] != first && source[at] != '\\');
            boolean plain = source[at++] == first;
            return plain ? nodes.at("string", field, start, at, List.of()) : null;
        }
        while (source[at] == '_'
                || (source[at] > 0
                        && (at == start ? Character.isLetter(source[at]) : Character.isLetterOrDigit(source[at])))) {
            at++;
        }
        String name = new String(source, start, at - start, UTF_8);
        return name.isEmpty()
                ? null
                : nodes.at(CONSTANTS.getOrDefault(name, "identifier"), field, start, at, List.of());
    }

    /** Moves over blanks. The list is closed somewhere, so the text does not end first. */
    private byte next() {
        while (source[at] == ' ' || source[at] == '\n') {
            at++;
        }
        return source[at];
    }
}
