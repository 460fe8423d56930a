package dev.hpcmaven.importers.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.draft.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    @Test
    void aValueStaysTextInEveryKindOfQuotes() throws Exception {
        Value.Table step = new Script(
                        "printf '<%s>' {{prefix}}/a '{{prefix}} $b' \"{{prefix}}c\" \"$(printf %s '{{prefix}}')\"")
                .step(Map.of(), true);
        ProcessBuilder shell = new ProcessBuilder(
                "/bin/sh", "-ec", ((Value.Text) requireNonNull(step.entries().get("shell"))).text());
        String value = "a b'; echo `x`";
        shell.environment().put("PREFIX", value);
        assertThat(new String(shell.start().getInputStream().readAllBytes(), UTF_8))
                .isEqualTo("<" + value + "/a><" + value + " $b><" + value + "c><" + value + ">");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cp a.{c,h} b",
                "[[ -e a ]]",
                "source env.sh",
                "echo \"${a/b/c}\"",
                "make &> log",
                "mkdir a && cd $_",
                "false; true"
            })
    void whatDashWouldReadDifferentlyRunsUnderBash(String line) {
        assertThat(new Script(line).step(Map.of(), false).entries())
                .containsEntry("run", Value.of(List.of("bash", "-c", line)));
    }

    @Test
    void compoundCommandsAreOneStatement() {
        List<String> statements = List.of(
                "# it's a comment",
                "make \\\n  all",
                "for f in *; do\n  case $f in\n    a) echo done ;;\n  esac\ndone",
                "f() {\n  echo '}'\n}",
                "cat <<EOF >x\nif \"\nEOF",
                "a &&\n  b",
                "echo if");
        assertThat(new Script(String.join("\n", statements)).statements()).isEqualTo(statements);
    }

    @Test
    void wordsAreSplitAsTheShellSplitsThem() {
        assertThat(Words.of("a\\ b \"$X c\" $X '$X' '' -D{{prefix}}", name -> Optional.of("1 2")))
                .contains(List.of("a b", "1 2 c", "1", "2", "$X", "", "-D{{prefix}}"));
        assertThat(List.of("a && b", "*.c", "$(pwd)", "$UNKNOWN", "\"open", "a > b", "~/x"))
                .allSatisfy(line ->
                        assertThat(Words.of(line, name -> Optional.empty())).isEmpty());
    }
}
