package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.ImportOptions;
import dev.hpcmaven.importers.Imported;
import dev.hpcmaven.importers.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixUpsTest extends Recipes {
    private static final String RECIPE = """
            variant("x", default=False)
            def configure_args(self):
                args = ["--first"]
                with open("kernels.txt") as file:
                    args.append(file.read())
                return args + ["--last"]
            """;

    private Imported convert(String recipe, String digest) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("fixups")).resolve("demo.toml"), """
                \uFEFF[[settle]]
                in = "Demo.configure_args"
                statement = "with open("
                digest = "%s"
                leftovers = ["reading a file is not supported"]
                does = "Names the kernels."
                python = '''
                if "+x" in self.spec:
                    args.append("--fast")
                '''
                """.formatted(digest)
                .replace("\n", "\r\n"));
        return importRecipe(recipe);
    }

    private Imported importRecipe(String recipe) throws IOException {
        return Importer.run(
                        List.of(new SpackFormat(List.of(), List.of(folder.resolve("fixups")))),
                        new ImportOptions(
                                save("demo", "Demo(AutotoolsPackage)", recipe), folder.resolve("out"), true, false))
                .recipes()
                .get(0);
    }

    private String digest() throws IOException {
        return convert(RECIPE, "").fixups().get(0).digest();
    }

    @Test
    void withoutItsDigestItIsLeftOutAndSaysWhichTheCodeHas() throws IOException {
        Imported outcome = convert(RECIPE, "");

        assertThat(outcome.status()).isEqualTo(Imported.Status.PARTIAL);
        assertThat(outcome.fixups().get(0).toString())
                .matches("the fix-up for Demo.configure_args is left out, .* digest \\p{XDigit}{16}\\.");
    }

    @Test
    void itsCodeTakesThePlaceOfTheStatement() throws IOException {
        Imported outcome = convert(RECIPE, digest().toUpperCase(Locale.ROOT));

        assertThat(outcome.status()).isEqualTo(Imported.Status.CLEAN);
        assertThat(Built.of(folder.resolve("out"), "demo@1.5+x").args()).containsExactly("--first", "--fast", "--last");
        assertThat(folder.resolve("out/demo/package.toml")).content().contains("Names the kernels.");
        assertThat(folder.resolve("out/import.json")).content().contains("reading a file", "\"applied\": true");
    }

    @Test
    void aNewVersionOrCommentLeavesItInForce() throws IOException {
        String newer =
                "version('3.0', sha256='" + SHA256 + "')\n" + RECIPE.replace("    return", "    # Last.\n\n    return");

        assertThat(convert(newer, digest()).status()).isEqualTo(Imported.Status.CLEAN);
    }

    @Test
    void aChangeElsewhereInTheMethodEndsIt() throws IOException {
        Imported outcome = convert(RECIPE.replace("--last", "--other"), digest());

        assertThat(outcome.fixups().get(0).applied()).isFalse();
        assertThat(outcome.leftovers()).anyMatch(it -> it.reason().startsWith("reading a file"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            format = 2 => format
            settle = [{ in = 'Demo', python = 'pass', leftovers = [] }] => does
            settle = [{ in = 'Demo', python = 'if', leftovers = [], does = 'x' }] => in line 1 of this code
            """)
    void aBadOneFailsItsRecipeWithTheCause(String text, String cause) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("fixups")).resolve("demo.toml"), text);

        assertThat(importRecipe(RECIPE).leftovers().get(0).reason())
                .contains("its fix-up is invalid", "demo.toml", cause);
    }

    @Test
    void eachThatIsShippedHasADigestAndSaysWhatItSettles() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/dev/hpcmaven/importers/spack/fix-ups"))) {
            assertThat(files.flatMap(file -> new FixUps(List.of())
                            .of(file.getFileName().toString().replace(".toml", "")).stream()))
                    .isNotEmpty()
                    .allSatisfy(entry -> {
                        assertThat(entry.replacement().digest()).matches("\\p{XDigit}{16}");
                        assertThat(entry.leftovers()).isNotEmpty();
                        assertThat(entry.does()).endsWith(".");
                    });
        }
    }
}
