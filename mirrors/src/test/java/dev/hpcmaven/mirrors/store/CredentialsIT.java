package dev.hpcmaven.mirrors.store;

import static dev.hpcmaven.mirrors.fixtures.WebServer.bytes;
import static dev.hpcmaven.mirrors.fixtures.WebServer.onlyFor;
import static dev.hpcmaven.mirrors.fixtures.WebServer.redirect;
import static dev.hpcmaven.mirrors.fixtures.WebServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.download.Network.Login;
import dev.hpcmaven.mirrors.fixtures.GitRepo;
import dev.hpcmaven.mirrors.fixtures.Programs;
import dev.hpcmaven.mirrors.fixtures.ProxyServer;
import dev.hpcmaven.mirrors.fixtures.WebServer;
import dev.hpcmaven.mirrors.git.GitRequest;
import dev.hpcmaven.mirrors.git.GitTree;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsIT extends StoreFixture {
    private static final String PASSWORD = "changeit";
    private static Path keys;
    private static SSLContext tls;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        Programs.sh(
                folder,
                "'" + System.getProperty("java.home") + "/bin/keytool' -genkeypair -keyalg EC -dname CN=test"
                        + " -ext san=ip:127.0.0.1 -keystore keys.p12 -storepass " + PASSWORD);
        keys = folder.resolve("keys.p12");
        KeyManagerFactory factory = KeyManagerFactory.getInstance("PKIX");
        factory.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        tls = SSLContext.getInstance("TLS");
        tls.init(factory.getKeyManagers(), null, null);
    }

    @BeforeEach
    void trustCertificate() {
        System.setProperty("javax.net.ssl.trustStore", keys.toString());
        System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
    }

    @AfterEach
    void forgetCertificate() {
        System.clearProperty("javax.net.ssl.trustStore");
        System.clearProperty("javax.net.ssl.trustStorePassword");
    }

    @Test
    void givesEachServerOfARedirectItsOwnLoginOrNone() throws IOException {
        try (WebServer open = new WebServer();
                WebServer last = new WebServer()) {
            site.loginsByPort.put(server.port(), new Login("me", "pässword"));
            site.loginsByPort.put(last.port(), new Login("other", "word"));
            String middle = open.on("/z", redirect(last.on("/z", onlyFor("other:word", bytes(CONTENT)))));
            assertFetches(server.on("/z", onlyFor("me:pässword", redirect(middle))));
            assertThat(open.received("Authorization")).containsExactly("-");
        }
    }

    @Test
    void keepsAUrlsLoginToItsServerAndOutOfMessages() throws IOException {
        try (WebServer other = new WebServer()) {
            server.on("/b", onlyFor("me:secret@1", redirect(other.on("/c", status(503)) + "?signature=secret")));
            Source source =
                    at(server.on("/a", redirect(server.url("/b"))).replace("//", "//me:secret%401@") + "?token=secret");
            assertThatThrownBy(() -> store().fetch(source))
                    .hasMessageContaining("HTTP 503")
                    .hasMessageNotContaining("secret");
            assertThat(other.received("Authorization")).containsOnly("-");
            assertThat(List.of(site.progress, site.warnings, source, new Login("me", "secret"))
                            .toString())
                    .doesNotContain("secret");
        }
    }

    @Test
    void saysWhetherALoginIsMissingOrWrong() {
        Source source = at(server.on("/z", onlyFor("me:right", bytes(CONTENT))));
        assertThatThrownBy(() -> store().fetch(source)).hasMessageContainingAll("HTTP 401", "settings.xml");
        site.loginsByPort.put(server.port(), new Login("me", "wrong"));
        assertThatThrownBy(() -> store().fetch(source)).hasMessageContaining("did not accept the login");
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void sendsNoLoginInTheClearAfterHttps() throws IOException {
        try (WebServer secure = WebServer.secure(tls)) {
            site.loginsByPort.put(server.port(), new Login("me", "secret"));
            assertFetches(secure.on("/z", redirect(server.on("/z", bytes(CONTENT)))));
            assertThat(server.received("Authorization")).containsExactly("-");
        }
    }

    @Test
    void logsInToAProxyForPlainRequestsAndTunnels() throws IOException {
        try (WebServer secure = WebServer.secure(tls);
                ProxyServer proxy = new ProxyServer()) {
            String tunnelled = secure.on("/z", bytes(CONTENT));
            String plain = server.on("/z", redirect(tunnelled));
            site.proxy = proxy.withPassword("wrong");
            assertThatThrownBy(() -> store().fetch(at(plain, tunnelled)))
                    .hasMessageContainingAll(plain + ": HTTP 407", tunnelled + ": HTTP 407", "<proxy>");

            site.proxy = proxy.withPassword("open");
            assertFetches(plain);
            assertThat(proxy.requests)
                    .containsExactly("GET " + plain + " HTTP/1.1", "CONNECT 127.0.0.1:" + secure.port() + " HTTP/1.1");
            assertThat(secure.received("Proxy-Authorization")).containsExactly("-");
        }
    }

    @Test
    void reachesGitThroughATunnelWithBothLogins() throws Exception {
        GitRepo repo = GitRepo.create(folder.resolve("top"), "echo 1 > a");
        try (WebServer secure = WebServer.secure(tls);
                ProxyServer proxy = new ProxyServer()) {
            site.proxy = proxy.withPassword("open");
            site.loginsByPort.put(secure.port(), new Login("me", "secret"));
            String url = secure.on("/git", onlyFor("me:secret", GitRepo.backend(folder, false))) + "/top";
            Source source = store().pin(
                            "top",
                            new GitRequest(
                                    url,
                                    new GitRequest.Ref(GitRequest.Kind.BRANCH, "main"),
                                    GitRequest.Submodules.NONE));
            assertThat(source.origin()).isEqualTo(new Origin.Git(new GitTree(url, repo.head(), List.of())));
            assertThat(proxy.requests).isNotEmpty();
        }
    }

    @Test
    void refusesAnUntrustedCertificateAtOnce() throws IOException {
        forgetCertificate();
        try (WebServer secure = WebServer.secure(tls)) {
            assertThatThrownBy(() -> store().fetch(at(secure.on("/z", bytes(CONTENT)))))
                    .hasMessageContainingAll("is not trusted", "trustStore")
                    .hasMessageNotContaining("tried");
        }
    }
}
