package dev.hpcmaven.mirrors.download;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlsTest {
    @ParameterizedTest
    @CsvSource({
        "https://me:secret@example.org/a.tgz, https://example.org/a.tgz",
        "https://secret@example.org:8443/a@1.tgz, https://example.org:8443/a@1.tgz",
        "https://me@site:sec@ret@example.org/a, https://example.org/a",
        "https://me:sec/re?t@example.org/a, https://example.org/a",
        "https://example.org/a?token=secret, https://example.org/a?...",
        "http://[::1]:80/a@b, http://[::1]:80/a@b",
        "/data/what?/a@b, /data/what?/a@b",
    })
    void showsNoCredential(String url, String shown) {
        assertThat(Urls.shown(url)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"file:/a b/é+100%", "file:///a%20b/%C3%a9+100%25", "FILE://localhost/a b/é+100%", "/a b/é+100%"})
    void readsFileUrlsWithOrWithoutEscapes(String url) throws IOException {
        assertThat(RawPaths.toText(RawPaths.name(Urls.localPath(url)))).isEqualTo("/a b/é+100%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:a.tgz", "file://host/a.tgz", "file:///a%00"})
    void refusesFileUrlsThatNameNoLocalFile(String url) {
        assertThatThrownBy(() -> Urls.localPath(url)).hasMessageContaining("absolute path");
    }

    @Test
    void keepsAMirrorsTokenAtTheEnd() {
        assertThat(Urls.append("https://example.org/m/?token=1", "sha256/ab"))
                .isEqualTo("https://example.org/m/sha256/ab?token=1");
    }
}
