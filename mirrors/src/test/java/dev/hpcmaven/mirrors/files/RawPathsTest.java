package dev.hpcmaven.mirrors.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RawPathsTest {
    @ParameterizedTest
    @ValueSource(strings = {"plain/name", "caf\u00c3\u00a9/a+b %41", "../latin\u00e9", "/abs/\u00ff\u00fe"})
    void anyBytesSurviveAsALinkTarget(String rawName, @TempDir Path folder) throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), RawPaths.of(rawName));

        assertThat(RawPaths.name(Files.readSymbolicLink(link))).isEqualTo(rawName);
    }
}
