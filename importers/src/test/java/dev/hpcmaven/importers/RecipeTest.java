package dev.hpcmaven.importers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipeTest {
    private static final List<String> LINES = List.of("a = 1", "", "b = 2", "c = 3", "d = 4", "e = 5");

    @ParameterizedTest
    @ValueSource(strings = {"above", "between", "in front"})
    void aColumnOfLineNumbersIsNamed(String place) {
        String text = IntStream.range(0, LINES.size())
                .mapToObj(i -> (i + 1)
                        + switch (place) {
                            case "above" -> "";
                            case "between" -> "\r\n" + LINES.get(i);
                            default -> "\t" + LINES.get(i);
                        })
                .collect(joining(
                        "\r\n", "\uFEFFRaw file\r\n", place.equals("above") ? "\n" + String.join("\n", LINES) : ""));
        assertThatThrownBy(() -> Recipe.of(Path.of("x"), "x", text))
                .isInstanceOfSatisfying(
                        RecipeException.class, e -> assertThat(e.in("x").line()).isEqualTo(2))
                .hasMessageContaining("a column of line numbers, 1 to 6");
    }

    @Test
    void aShortNumberedListIsText() {
        String text = "1 unpack\n2 configure\n3 build\n4 test\n5 install\n" + "x = 1\n".repeat(30);
        assertThat(Recipe.of(Path.of("x"), "x", text).text()).isEqualTo(text);
    }
}
