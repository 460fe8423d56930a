package dev.hpcmaven.mirrors.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Runs the real programs that the tests compare against. Text in both directions is raw bytes. */
public final class Shell {
    public record Result(int status, String output) {}

    private Shell() {}

    public static void require(String... programs) throws IOException {
        for (String program : programs) {
            boolean present = attempt(Path.of("."), "command -v " + program).status() == 0;
            assumeTrue(present || System.getenv("CI") != null, "needs " + program);
        }
    }

    public static String run(Path folder, String script) throws IOException {
        Result result = attempt(folder, script);
        assertThat(result.status()).as("%s%n%s", script, result.output()).isZero();
        return result.output();
    }

    public static Result attempt(Path folder, String script) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", "umask 022\n" + script);
        builder.environment().putAll(Map.of("LC_ALL", "C", "TZ", "UTC", "GIT_CONFIG_GLOBAL", "/dev/null"));
        Process process =
                builder.directory(folder.toFile()).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
        return new Result(process.onExit().join().exitValue(), output);
    }

    /** Every entry's name, type, mode, link target and checksum, and whatever else find prints for {@code more}. */
    public static String describe(Path folder, String more) throws IOException {
        return run(
                folder,
                "(find . -name .git -prune -o -printf '%p %y %m %l " + more + "\\n' -type f -exec cksum {} +) | sort");
    }
}
