package dev.hpcmaven.plugin.resolver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.eclipse.aether.repository.Proxy;
import org.eclipse.aether.repository.RemoteRepository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxyVariablesTest {
    private static Proxy proxy(Map<String, String> environment, String url) {
        return new ProxyVariables(environment).getProxy(new RemoteRepository.Builder("", "default", url).build());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                      | https://a.example.org/    | true
            ''                      | http://a.example.org/     | false
            ''                      | https://localhost/        | false
            ''                      | file:/repository          | false
            *                       | https://a.example.org/    | false
            x, Example.org          | https://a.example.org/    | false
            .example.org            | https://example.org/      | false
            ample.org               | https://example.org/      | true
            example.org:8443        | https://example.org/      | true
            example.org:8443        | https://example.org:8443/ | false
            192.0.2.0/25            | https://192.0.2.127/      | false
            192.0.2.0/25            | https://192.0.2.128/      | true
            """)
    void aServerIsReachedThroughTheProxyOfItsScheme(String except, String url, boolean proxied) {
        Proxy proxy = proxy(Map.of("HTTPS_PROXY", "proxy.example.org:3128", "no_proxy", except), url);

        assertThat(proxy == null ? "" : proxy.getHost() + ":" + proxy.getPort())
                .isEqualTo(proxied ? "proxy.example.org:3128" : "");
    }

    @Test
    void aProxyOfAnotherKindIsRefusedWithoutItsPassword() {
        assertThatThrownBy(() -> proxy(Map.of("https_proxy", "socks5://me:secret@example.org"), "https://example.org/"))
                .hasMessageContaining("https_proxy must have the form")
                .hasMessageNotContaining("secret");
    }
}
