package dev.hpcmaven.importers.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.importers.RecipeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSReader;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterPython;

/** A node of tree-sitter's tree, copied out of native memory, without comments. */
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
    private static final Set<String> WITHOUT_PARTS = Set.of("identifier", "string_content", "integer", "float");

    /** Throws a {@link RecipeException} for a syntax error. */
    static Syntax parse(String text, boolean numbered) {
        byte[] source = text.getBytes(UTF_8);
        try (TSParser parser = new TSParser()) {
            parser.setLanguage(PYTHON);

            byte[] buffer = new byte[Math.min(source.length + 8, 1 << 16)];
            // parseString would hand over Java's modified UTF-8, whose offsets differ after an emoji.
            TSReader reader = (into, offset, point) -> {
                int length = Math.max(0, Math.min(into.length, source.length - offset));
                System.arraycopy(source, Math.min(offset, source.length), into, 0, length);
                return length;
            };
            try (TSTree tree = parser.parse(buffer, null, reader, TSInputEncoding.TSInputEncodingUTF8)) {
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
        String type = node.getType();
        String field = Objects.requireNonNullElse(cursor.currentFieldName(), "");
        int start = node.getStartByte();
        int found = Arrays.binarySearch(lines, start);
        int row = found >= 0 ? found : -found - 2;
        if (depth > MAX_DEPTH) {
            throw new RecipeException(row + 1, "nested more deeply than the limit of " + MAX_DEPTH + " levels.");
        }
        List<Syntax> children = new ArrayList<>(0);
        if (!WITHOUT_PARTS.contains(type) && cursor.gotoFirstChild()) {
            do {
                Syntax child = copy(cursor, source, lines, numbered, depth + 1);
                if (!child.is("comment") && !child.is("line_continuation")) {
                    children.add(child);
                }
            } while (cursor.gotoNextSibling());
            cursor.gotoParent();
        }
        return new Syntax(
                type,
                field,
                node.isNamed(),
                numbered ? row + 1 : 0,
                start - lines[row],
                start,
                node.getEndByte(),
                source,
                children);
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
