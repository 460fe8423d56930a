package dev.hpcmaven.importers.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.importers.RecipeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterPython;

/** A node of tree-sitter's tree, copied out of native memory, without comments. Punctuation has no place. */
record Syntax(
        String type,
        String field,
        boolean named,
        int line,
        int column,
        int start,
        int end,
        byte[] source,
        List<Syntax> children) {
    static final int MAX_DEPTH = 200;
    private static final TSLanguage PYTHON = new TreeSitterPython();
    private static final Set<String> WITHOUT_PARTS =
            Set.of("identifier", "string_content", "string_start", "string_end", "integer", "float", "comment");
    private static final Map<Integer, Kind> KINDS = new ConcurrentHashMap<>();

    private record Kind(String type, boolean named) {}

    /** Each call into the library costs more than parsing the node did, and {@link TSNode}'s own methods make two. */
    private static final class Native extends TSParser {
        static Kind kind(TSNode node) {
            return KINDS.computeIfAbsent(ts_node_symbol(node), any -> new Kind(node.getType(), node.isNamed()));
        }

        static int start(TSNode node) {
            return ts_node_start_byte(node);
        }

        static int end(TSNode node) {
            return ts_node_end_byte(node);
        }
    }

    /** Throws a {@link RecipeException} for a syntax error. */
    static Syntax parse(String text, boolean numbered) {
        byte[] source = text.getBytes(UTF_8);
        try (TSParser parser = new TSParser()) {
            parser.setLanguage(PYTHON);

            // The parser gets Java's modified UTF-8, whose offsets would differ after an emoji or a NUL.
            StringBuilder sameLength = new StringBuilder(text.length());
            text.chars()
                    .forEach(unit -> sameLength.append(
                            Character.isSurrogate((char) unit) ? '\u00e9' : (char) Math.max(unit, 1)));
            try (TSTree tree = parser.parseString(null, sameLength.toString())) {
                TSNode root = tree.getRootNode();
                if (root.hasError()) {
                    throw PastedText.syntaxError(text, firstError(root));
                }
                try (TSTreeCursor cursor = new TSTreeCursor(root)) {
                    return copy(cursor, source, lineStarts(source), numbered, 0);
                }
            }
        }
    }

    private static int firstError(TSNode root) {
        TSNode node = root;
        for (int i = 0; i < node.getChildCount() && !node.isError(); i++) {
            if (node.getChild(i).hasError()) {
                node = node.getChild(i);
                i = -1;
            }
        }
        return node.getStartPoint().getRow() + 1;
    }

    private static int[] lineStarts(byte[] source) {
        return IntStream.rangeClosed(0, source.length)
                .filter(i -> i == 0 || source[i - 1] == '\n')
                .toArray();
    }

    private static Syntax copy(TSTreeCursor cursor, byte[] source, int[] lines, boolean numbered, int depth) {
        TSNode node = cursor.currentNode();
        Kind kind = Native.kind(node);
        String field = Objects.requireNonNullElse(cursor.currentFieldName(), "");
        if (!kind.named() || kind.type().equals("comment")) {
            return new Syntax(kind.type(), field, false, 0, 0, 0, 0, source, List.of());
        }
        if (depth > MAX_DEPTH) {
            throw new RecipeException(
                    node.getStartPoint().getRow() + 1,
                    "nested more deeply than the limit of " + MAX_DEPTH + " levels.");
        }
        List<Syntax> children = new ArrayList<>(0);
        if (!WITHOUT_PARTS.contains(kind.type()) && cursor.gotoFirstChild()) {
            do {
                children.add(copy(cursor, source, lines, numbered, depth + 1));
            } while (cursor.gotoNextSibling());
            cursor.gotoParent();
        }
        int start = !children.isEmpty() && children.get(0).named ? children.get(0).start : Native.start(node);
        int end = !children.isEmpty() && children.get(children.size() - 1).named
                ? children.get(children.size() - 1).end
                : Native.end(node);
        children.removeIf(child -> child.is("comment") || child.is("line_continuation"));
        int found = Arrays.binarySearch(lines, start);
        int row = found >= 0 ? found : -found - 2;
        return new Syntax(
                kind.type(), field, true, numbered ? row + 1 : 0, start - lines[row], start, end, source, children);
    }

    boolean is(String kind) {
        return type.equals(kind);
    }

    String text() {
        return new String(source, start, end - start, UTF_8);
    }

    /** The children other than punctuation and keywords. */
    List<Syntax> parts() {
        List<Syntax> parts = new ArrayList<>(children);
        parts.removeIf(it -> !it.named);
        return parts;
    }

    List<Syntax> all(String name) {
        return children.stream().filter(it -> it.field.equals(name)).toList();
    }

    Optional<Syntax> find(String name) {
        for (Syntax child : children) {
            if (child.field.equals(name)) {
                return Optional.of(child);
            }
        }
        return Optional.empty();
    }

    Syntax get(String name) {
        return find(name).orElseThrow(() -> new RecipeException(line, "not valid Python."));
    }
}
