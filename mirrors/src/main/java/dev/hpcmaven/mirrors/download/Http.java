package dev.hpcmaven.mirrors.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.mirrors.download.Network.Login;
import dev.hpcmaven.mirrors.download.TransferException.Kind;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Sends HTTP requests for downloads and for git, each with the proxy and login meant for its server. Thread-safe. */
public final class Http {
    private static final int MAX_REDIRECTS = 20;
    private static final Set<Integer> TEMPORARY_STATUSES = Set.of(408, 429, 500, 502, 503, 504);
    private static final String PROXY_LOGIN = "Proxy-Authorization";

    private final Network network;
    private final Patience patience;
    private @Nullable OkHttpClient client;

    public Http(Network network, Patience patience) {
        this.network = network;
        this.patience = patience;
    }

    public static HttpUrl parse(String url) throws TransferException {
        HttpUrl parsed = HttpUrl.parse(url);
        if (parsed == null) {
            throw TransferException.permanent(
                    "not a valid URL; check its host and port, and percent-escape any password");
        }
        return parsed;
    }

    /** Explains an answer that is not the one asked for. */
    public static TransferException refusal(Response response) {
        int status = response.code();
        String reason = ("HTTP " + status + " " + response.message()).strip();
        if (TEMPORARY_STATUSES.contains(status)) {
            return new TransferException(Kind.TEMPORARY, reason, retryAfter(response));
        }
        String host = response.request().url().host();
        return switch (status) {
            case 404, 410 -> new TransferException(Kind.ABSENT, reason);
            case 401, 403 ->
                TransferException.permanent(reason
                        + (response.request().header("Authorization") == null
                                ? "; if " + host + " needs a login, add a <server> for it to settings.xml"
                                : "; " + host + " did not accept the login"));
            case 407 -> proxyRefusal();
            default -> TransferException.permanent(reason);
        };
    }

    /** A date is told by the server's own clock, if it says what that shows. */
    private static Duration retryAfter(Response response) {
        Instant date = response.headers().getInstant("Retry-After");
        if (date != null) {
            return Duration.between(
                    Objects.requireNonNullElseGet(response.headers().getInstant("Date"), Instant::now), date);
        }
        String seconds = Objects.toString(response.header("Retry-After"), "");
        return Duration.ofSeconds(seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) : 0);
    }

    /**
     * Sends one request and follows no redirect. The caller closes the response.
     *
     * @param start the URL as the user gave it. A login within it goes to that scheme, host and port alone. If it is
     *     HTTPS, no login is sent in the clear.
     */
    public Response send(HttpUrl start, Request request) throws TransferException {
        if (network.offline()) {
            throw TransferException.offline();
        }
        HttpUrl url = request.url().newBuilder().username("").password("").build();
        Request.Builder outgoing = request.newBuilder().url(url);
        login(start, url).ifPresent(login -> outgoing.header("Authorization", basic(login)));
        Optional<Network.Proxy> proxy = network.proxy(url.uri());
        OkHttpClient.Builder route = client().newBuilder();
        proxy.ifPresent(through -> useProxy(through, url, route, outgoing));
        try {
            return route.build().newCall(outgoing.build()).execute();
        } catch (IOException e) {
            throw TransferException.ofConnection(
                    proxy.map(through -> through.host() + ":" + through.port() + " (the proxy for " + url.host() + ")")
                            .orElse(url.host()),
                    e);
        }
    }

    /** Sends a GET and follows its redirects. The caller closes the response. */
    Response follow(Request request) throws TransferException {
        HttpUrl url = request.url();
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            Response response =
                    send(request.url(), request.newBuilder().url(url).build());
            String location = response.header("Location");
            if (!response.isRedirect() || location == null) {
                return response;
            }
            response.close();
            url = url.resolve(location);
            if (url == null) {
                throw TransferException.permanent(
                        "redirected to " + Urls.shown(location) + ", which is not an HTTP URL");
            }
        }
        throw TransferException.permanent("more than " + MAX_REDIRECTS + " redirects");
    }

    private Optional<Login> login(HttpUrl start, HttpUrl url) {
        if (start.isHttps() && !url.isHttps()) {
            return Optional.empty();
        }
        boolean sameServer =
                start.scheme().equals(url.scheme()) && start.host().equals(url.host()) && start.port() == url.port();
        if (sameServer && !start.password().isEmpty()) {
            return Optional.of(new Login(start.username(), start.password()));
        }
        // A lone user name is either a token or the account whose password is in the settings.
        return network.login(url.uri())
                .or(() -> Optional.of(new Login(start.username(), ""))
                        .filter(token -> sameServer && !token.user().isEmpty()));
    }

    private static void useProxy(
            Network.Proxy proxy, HttpUrl url, OkHttpClient.Builder route, Request.Builder request) {
        route.proxy(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())));
        Optional<String> login = proxy.login().map(Http::basic);
        if (!url.isHttps()) {
            login.ifPresent(header -> request.header(PROXY_LOGIN, header));
            return;
        }
        // Inside a tunnel every header reaches the server, so the proxy's login goes on the CONNECT request alone.
        route.proxyAuthenticator((unused, challenge) -> {
            Request refused = challenge.request();
            boolean beforeFirstTry =
                    challenge.challenges().stream().anyMatch(c -> c.scheme().equals("OkHttp-Preemptive"));
            if (!beforeFirstTry) {
                throw proxyRefusal();
            }
            return login.map(header ->
                            refused.newBuilder().header(PROXY_LOGIN, header).build())
                    .orElse(null);
        });
    }

    private static TransferException proxyRefusal() {
        return TransferException.permanent(
                "HTTP 407; the proxy wants another login. Check its <proxy> in settings.xml, or else https_proxy and http_proxy");
    }

    private static String basic(Login login) {
        return Credentials.basic(login.user(), login.password(), UTF_8);
    }

    /** Made on first use: reading the trust store would slow down every run that downloads nothing. */
    private synchronized OkHttpClient client() {
        if (client == null) {
            client = new OkHttpClient.Builder()
                    .followRedirects(false)
                    .protocols(List.of(Protocol.HTTP_1_1))
                    .connectTimeout(patience.connect())
                    .readTimeout(patience.stall())
                    .writeTimeout(patience.stall())
                    .build();
        }
        return client;
    }
}
