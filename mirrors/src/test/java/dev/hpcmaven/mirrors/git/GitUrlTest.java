package dev.hpcmaven.mirrors.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GitUrlTest {
    @ParameterizedTest
    @CsvSource({
        "https://h/org/top.git, ../x.git, https://h/org/x.git",
        "https://h/org/top/, ./x/, https://h/org/top/x",
        "https://me:secret@h/org/top, .././../other/x, https://h/other/x",
        "https://h/org/top, git@host:org/x.git, git@host:org/x.git",
        "git@h:top.git, ../x.git, git@h:x.git",
        "git@h:org/top.git, ../../other/x, git@h:other/x",
        "ssh://git:secret@h:22/org/top, ../x, ssh://git@h:22/org/x",
        "/top, ../x, /x",
    })
    void resolvesSubmodulesAsGitDoesAndShowsNoPassword(String holder, String submodule, String expected)
            throws IOException {
        assertThat(new GitUrl(holder).resolve(submodule)).hasToString(expected);
    }

    @Test
    void refusesToClimbPastTheHost() {
        assertThatThrownBy(() -> new GitUrl("https://h/top").resolve("../../../x"))
                .hasMessageContaining("climbs out");
    }

    @ParameterizedTest
    @CsvSource({
        "git@host:org/x.git, SSH",
        "host:x, SSH",
        "git+ssh://h/x, SSH",
        "/a:b, LOCAL",
        "file:/x, LOCAL",
        "https://h/x, HTTP"
    })
    void tellsProtocolsApart(String url, GitUrl.Protocol protocol) throws IOException {
        assertThat(new GitUrl(url).protocol()).isEqualTo(protocol);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ext::helper", "-option:x", "ftp://h/x", "relative/x", ""})
    void refusesWhatIsNoRepositoryAddress(String url) {
        assertThatThrownBy(() -> new GitUrl(url).protocol()).hasMessageContaining("or an absolute path");
    }
}
