package dev.hpcmaven.importers.python;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TreeSitterPython;

/** The copy takes short cuts, and must agree with a walk that asks tree-sitter for everything. */
class SyntaxTest {
    private static final List<String> ATOMS = List.of(
            "a",
            "_b1",
            "größe",
            "True",
            "None",
            "1",
            "1.5",
            "''",
            "'a,b)'",
            "\"it's\"",
            "'\\''",
            "r'\\d'",
            "\"\"\"x\ny\"\"\"",
            "f'{a}'",
            "'a' 'b'",
            "not a");
    private static final List<String> GAPS = List.of("", "", "", " ", "\n  ", "\t", " # a, b)\n", " \\\n");

    private final Random random = new Random(3);

    @Test
    void theCopyHasEveryNamedNodeInItsPlace() {
        try (TSParser parser = new TSParser()) {
            parser.setLanguage(new TreeSitterPython());
            for (int i = 0; i < 2000; i++) {
                String text = "f" + items("(", ")", 3, true) + "\n";
                try (TSTree tree = parser.parseString(null, text)) {
                    assertThat(show(Syntax.parse(text, true).parts().get(0)))
                            .as(text)
                            .isEqualTo(show(tree.getRootNode().getChild(0), ""));
                }
            }
        }
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    private String expression(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(10)) {
            case 1 -> items("(", ")", depth, false);
            case 2 -> items("[", "]", depth, false);
            case 3 -> "a" + pick(GAPS) + "." + pick(GAPS) + "g" + items("(", ")", depth, true);
            case 4 -> "a" + pick(GAPS) + "==b";
            default -> pick(ATOMS);
        };
    }

    private String items(String open, String close, int depth, boolean keywords) {
        int count = random.nextInt(4);
        int named = keywords ? random.nextInt(4) : count;
        return IntStream.range(0, count)
                .mapToObj(i -> pick(GAPS)
                        + (i >= named ? "k" + i + pick(GAPS) + "=" + pick(GAPS) : "")
                        + expression(depth - 1)
                        + pick(GAPS))
                .collect(joining(",", open, (count > 0 && random.nextBoolean() ? "," : "") + close));
    }

    private static String show(Syntax node) {
        return node.field() + ":" + node.type() + node.line() + "@" + node.start() + "-" + node.end()
                + (node.is("string")
                        ? List.of()
                        : node.parts().stream().map(SyntaxTest::show).toList());
    }

    private static String show(TSNode node, String field) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < node.getChildCount() && !node.getType().equals("string"); i++) {
            TSNode child = node.getChild(i);
            if (child.isNamed() && !child.isExtra()) {
                parts.add(show(child, Objects.toString(node.getFieldNameForChild(i), "")));
            }
        }
        return field + ":" + node.getType() + (node.getStartPoint().getRow() + 1) + "@" + node.getStartByte() + "-"
                + node.getEndByte() + parts;
    }
}
