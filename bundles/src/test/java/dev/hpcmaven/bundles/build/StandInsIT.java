package dev.hpcmaven.bundles.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.lockfile.spec.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandInsIT {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "uname | Linux",
                "uname -sm | Linux aarch64",
                "uname -r --nodename | localhost 5.14.0",
                "uname -a | Linux localhost 5.14.0 #1 SMP aarch64 GNU/Linux",
                "date -u +%F | 2024-01-01",
                "date -u -d @86400 +%F | 1970-01-02",
                "hostname -f | localhost",
                "whoami | builder"
            })
    void theAnswersSayNothingOfThisMachine(String command, String expected, @TempDir Path folder) throws IOException {
        StandIns.write(folder, Platform.AARCH64);

        assertThat(Probes.output(List.of("/bin/sh", "-c", command), Map.of("PATH", folder.toString())))
                .hasValue(expected);
    }
}
