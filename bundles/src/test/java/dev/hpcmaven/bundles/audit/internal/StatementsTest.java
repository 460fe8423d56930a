package dev.hpcmaven.bundles.audit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementsTest {
    @TempDir
    Path folder;

    private Set<String> identical(String text) throws IOException {
        return Statements.identical(Files.writeString(folder.resolve("statement"), text));
    }

    @Test
    void onlyTheBytesOfAnIdenticalRebuildAreWitnessed() throws IOException {
        assertThat(identical("""
                { "predicateType": "urn:hpc-maven-plugin:audit:1", "predicate": { "packages": [
                  { "verdict": "identical", "publishedSha256": "aa", "rebuiltSha256": "aa" },
                  { "verdict": "differs", "accepted": true, "publishedSha256": "bb", "rebuiltSha256": "cc" },
                  { "verdict": "not-rebuilt", "accepted": true, "publishedSha256": "dd", "rebuiltSha256": "" }
                ] } }
                """)).containsExactly("aa");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[1]", "{", "{ \"predicateType\": \"urn:hpc-maven-plugin:audit:2\" }"})
    void anythingElseThatAnAuditorHasSignedIsRefused(String text) {
        assertThatThrownBy(() -> identical(text)).hasMessageStartingWith("it is no audit");
    }
}
