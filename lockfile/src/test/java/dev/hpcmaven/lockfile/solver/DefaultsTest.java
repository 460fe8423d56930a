package dev.hpcmaven.lockfile.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultsTest {
    @TempDir
    Path folder;

    private Project with(String defaults) {
        return new Project(folder).add("a", "1 2 3", "variants.std = { default = 20, default_for = " + defaults + " }");
    }

    @ParameterizedTest
    @CsvSource({"a, a@3 std=20", "a@2, a@2 std=17", "a@1, a@1 std=11", "a@1 std=20, a@1 std=20"})
    void aVersionGetsItsOwnDefault(String spec, String expected) {
        assertThat(with("{ '@:1' = 11, '@2' = 17 }").solve("specs = ['" + spec + "']"))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            { '@:2' = 11, '@2:' = 17 } => version 2 has two defaults
            { '+x' = 11 } => expected versions
            { '@1' = 'new' } => takes an integer
            """)
    void aBadOneIsRefused(String defaults, String message) {
        assertThat(with(defaults).refusal("specs = ['a']")).contains(message);
    }
}
