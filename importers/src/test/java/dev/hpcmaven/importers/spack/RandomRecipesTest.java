package dev.hpcmaven.importers.spack;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.python.Host;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Parser;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.Scope;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The import runs a recipe once for all builds. Each build must get what a run with its own answers gives. */
class RandomRecipesTest extends Recipes {
    private static final List<String> SWITCHES = List.of("a", "b", "c");

    private Random random;
    private int words;

    private String pick(String... options) {
        return options[random.nextInt(options.length)];
    }

    private String test(int depth) {
        return switch (random.nextInt(depth > 0 ? 7 : 3)) {
            case 0, 1 -> pick("a", "b", "c", "new");
            case 2 -> pick("text == ''", "'w1' in args", "len(args) > 2", "parts", "count % 2");
            case 3 -> "not " + test(depth - 1);
            default -> "(" + test(depth - 1) + pick(" and ", " or ") + test(depth - 1) + ")";
        };
    }

    private String word() {
        return "'w" + ++words + "'";
    }

    private String block(int depth, boolean inLoop) {
        return IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(any -> statement(depth, inLoop))
                .collect(joining())
                .indent(4);
    }

    private String statement(int depth, boolean inLoop) {
        return switch (random.nextInt(depth > 0 ? 14 : 8)) {
            case 0 -> "args.append(" + word() + ")\n";
            case 1 -> "args += [" + word() + " if " + test(1) + " else " + word() + "]\n";
            case 2 -> "text = text + " + word() + "\n";
            case 3, 4 -> "parts.append(" + word() + ")\n";
            case 5 -> "count += 1\n";
            case 6 -> "args = [it for it in args if it != 'w2']\n";
            case 7 -> "if " + test(1) + ":\n    " + (inLoop ? pick("break", "continue") : "return args") + "\n";
            case 8 -> "for i in range(2):\n" + block(depth - 1, true);
            case 9 -> "while count < 2:\n    count += 1\n" + block(depth - 1, true);
            case 10 -> "try:\n" + block(depth - 1, inLoop) + "finally:\n    count += 1\n";
            default -> "if " + test(2) + ":\n" + block(depth - 1, inLoop) + "else:\n" + block(depth - 1, inLoop);
        };
    }

    static IntStream seeds() {
        return IntStream.range(0, 20);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachBuildGetsTheArgumentsOfItsOwnRun(int seed) throws IOException {
        random = new Random(seed * 7919L);
        String function = "def compute(a, b, c, new):\n    args, parts, text, count = [], [], '', 0\n"
                + block(2, false) + block(2, false)
                + "    return args + ['p=' + ','.join(sorted(parts)), f't={text}{count}']\n";
        clean("AutotoolsPackage", """
                for name in "abc":
                    variant(name, default=False)
                def configure_args(self):
                %s
                    return compute(*["+" + name in self.spec for name in "abc"], self.version >= Version("2"))
                """.formatted(function.indent(4)));
        for (int answers = 0; answers < 16; answers++) {
            StringBuilder spec = new StringBuilder(answers < 8 ? "demo@1.5" : "demo@2.1");
            StringBuilder call = new StringBuilder("x = compute(");
            for (int i = 0; i < SWITCHES.size(); i++) {
                boolean on = (answers & 1 << i) != 0;
                spec.append(on ? "+" : "~").append(SWITCHES.get(i));
                call.append(on ? "True, " : "False, ");
            }
            Scope scope = new Scope();
            new Interpreter(Host.NONE).run(Parser.parse(function + call + (answers < 8 ? "False)" : "True)")), scope);

            assertThat(Built.of(folder.resolve("out"), spec.toString()).args())
                    .as(spec + "\n" + function)
                    .isEqualTo(((PyList) scope.find("x").orElseThrow()).items());
        }
    }
}
