package dev.hpcmaven.importers.python;

import dev.hpcmaven.importers.RecipeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTreeCursor;

/**
 * Copies tree-sitter's tree out of native memory. Fetching a node costs more than parsing it did, so what the text alone
 * tells is not asked for: the inside of a plain string, and the punctuation of calls and lists.
 */
final class TreeCopier {
    private static final Set<String> WITHOUT_PARTS =
            Set.of("identifier", "string_content", "string_start", "string_end", "integer", "float");

    /** For a type of node, the characters that can only be punctuation where one of its later children starts. */
    private static final Map<String, String> SEPARATORS =
            Map.of("argument_list", ",)", "list", ",]", "tuple", ",)", "keyword_argument", "=", "attribute", ".");

    private static final Set<String> BRACKETED = Set.of("argument_list", "list", "tuple");

    private static final Map<Integer, Kind> KINDS = new ConcurrentHashMap<>();
    private static final Map<Integer, String> FIELDS = new ConcurrentHashMap<>();

    private record Kind(String type, boolean named) {}

    /** Each of {@link TSNode}'s own methods makes two calls into the library. */
    private static final class Native extends TSParser {
        static Kind kind(TSNode node) {
            int symbol = ts_node_symbol(node);
            Kind known = KINDS.get(symbol);
            return known != null
                    ? known
                    : KINDS.computeIfAbsent(symbol, any -> new Kind(node.getType(), node.isNamed()));
        }

        static int start(TSNode node) {
            return ts_node_start_byte(node);
        }

        static int end(TSNode node) {
            return ts_node_end_byte(node);
        }
    }

    private final TSTreeCursor cursor;
    private final byte[] source;
    private final int[] lineStarts;
    private final boolean numbered;
    private final PlainArguments.Nodes nodes = this::node;

    TreeCopier(TSTreeCursor cursor, byte[] source, boolean numbered) {
        this.cursor = cursor;
        this.source = source;
        this.numbered = numbered;
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int i = 0; i < source.length; i++) {
            if (source[i] == '\n') {
                starts.add(i + 1);
            }
        }
        this.lineStarts = starts.build().toArray();
    }

    Syntax copy() {
        return copy(0);
    }

    private Syntax copy(int depth) {
        TSNode node = cursor.currentNode();
        Kind kind = Native.kind(node);
        String field = field();
        if (!kind.named() || kind.type().equals("comment")) {
            return new Syntax(kind.type(), field, false, 0, 0, 0, 0, source, List.of());
        }
        if (depth > Syntax.MAX_DEPTH) {
            throw new RecipeException(
                    node.getStartPoint().getRow() + 1,
                    "nested more deeply than the limit of " + Syntax.MAX_DEPTH + " levels.");
        }
        int start = kind.type().equals("string") || BRACKETED.contains(kind.type()) ? Native.start(node) : -1;
        Syntax plain = kind.type().equals("argument_list") ? PlainArguments.read(source, start, field, nodes) : null;
        if (plain != null) {
            return plain;
        }
        boolean leaf = kind.type().equals("string") ? !hasFields(start) : WITHOUT_PARTS.contains(kind.type());
        List<Syntax> children = leaf ? List.of() : children(kind.type(), depth);
        boolean bracketed = BRACKETED.contains(kind.type());
        if (start < 0) {
            start = !children.isEmpty() && children.get(0).named()
                    ? children.get(0).start()
                    : Native.start(node);
        }
        Syntax last = children.isEmpty() ? null : children.get(children.size() - 1);
        int end = !bracketed && last != null && last.named() ? last.end() : end(node, kind, start);
        if (!leaf) {
            children.removeIf(child -> child.is("comment") || child.is("line_continuation"));
        }
        return node(kind.type(), field, start, end, children);
    }

    private Syntax node(String type, String field, int start, int end, List<Syntax> children) {
        int found = Arrays.binarySearch(lineStarts, start);
        int row = found >= 0 ? found : -found - 2;
        return new Syntax(
                type, field, true, numbered ? row + 1 : 0, start - lineStarts[row], start, end, source, children);
    }

    private List<Syntax> children(String type, int depth) {
        String separators = SEPARATORS.getOrDefault(type, "");
        List<Syntax> children = new ArrayList<>();
        boolean entered = cursor.gotoFirstChild();
        boolean more = entered && (!BRACKETED.contains(type) || cursor.gotoNextSibling());
        while (more) {
            Syntax child = copy(depth + 1);
            children.add(child);
            more = cursor.gotoNextSibling();
            if (more && child.named() && child.end() < source.length && separators.indexOf(source[child.end()]) >= 0) {
                more = cursor.gotoNextSibling();
            }
        }
        if (entered) {
            cursor.gotoParent();
        }
        return children;
    }

    /** An identifier in ASCII ends where its letters do. */
    private int end(TSNode node, Kind kind, int start) {
        int end = start;
        while (kind.type().equals("identifier")
                && end < source.length
                && source[end] > 0
                && (Character.isLetterOrDigit(source[end]) || source[end] == '_')) {
            end++;
        }
        return end > start && end < source.length && source[end] > 0 ? end : Native.end(node);
    }

    private String field() {
        int id = cursor.currentFieldId();
        return id == 0 ? "" : FIELDS.computeIfAbsent(id, any -> cursor.currentFieldName());
    }

    /** Whether the string that starts here has the prefix f, which is at most its second letter. */
    private boolean hasFields(int start) {
        return Character.isLetter(source[start])
                && (Character.toLowerCase(source[start]) == 'f' || Character.toLowerCase(source[start + 1]) == 'f');
    }
}
