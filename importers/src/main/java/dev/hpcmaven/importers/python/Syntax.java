package dev.hpcmaven.importers.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.importers.RecipeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterPython;

/** A node of tree-sitter's tree, copied out of native memory, without comments. Punctuation has no place, and a string without fields has no children. */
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

    /** Throws a {@link RecipeException} for a syntax error. */
    static Syntax parse(String text, boolean numbered) {
        byte[] source = text.getBytes(UTF_8);
        try (TSParser parser = new TSParser()) {
            parser.setLanguage(PYTHON);

            // The parser gets Java's modified UTF-8, whose offsets would differ after an emoji or a NUL.
            char[] sameLength = text.toCharArray();
            for (int i = 0; i < sameLength.length; i++) {
                sameLength[i] = Character.isSurrogate(sameLength[i]) ? '\u00e9' : (char) Math.max(sameLength[i], 1);
            }
            try (TSTree tree = parser.parseString(null, new String(sameLength))) {
                TSNode root = tree.getRootNode();
                if (root.hasError()) {
                    throw PastedText.syntaxError(text, firstError(root));
                }
                try (TSTreeCursor cursor = new TSTreeCursor(root)) {
                    return new TreeCopier(cursor, source, numbered).copy();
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
