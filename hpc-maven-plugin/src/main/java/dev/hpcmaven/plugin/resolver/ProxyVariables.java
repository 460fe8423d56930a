package dev.hpcmaven.plugin.resolver;

import dev.hpcmaven.lockfile.StackException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.eclipse.aether.repository.Authentication;
import org.eclipse.aether.repository.AuthenticationContext;
import org.eclipse.aether.repository.AuthenticationDigest;
import org.eclipse.aether.repository.Proxy;
import org.eclipse.aether.repository.ProxySelector;
import org.eclipse.aether.repository.RemoteRepository;
import org.jspecify.annotations.Nullable;

/** The proxies of {@code https_proxy}, {@code http_proxy} and {@code no_proxy}, as curl reads them. */
record ProxyVariables(Map<String, String> environment) implements ProxySelector {
    /** A proxy would take these for itself. */
    private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "::1");

    private static final String IPV4 = "\\d{1,3}(\\.\\d{1,3}){3}";

    private record Login(HttpUrl proxy) implements Authentication {
        @Override
        public void fill(AuthenticationContext context, String key, Map<String, String> data) {
            context.put(AuthenticationContext.USERNAME, proxy.username());
            context.put(AuthenticationContext.PASSWORD, proxy.password());
        }

        @Override
        public void digest(AuthenticationDigest digest) {
            digest.update(proxy.username(), proxy.password());
        }

        @Override
        public String toString() {
            return "username=" + proxy.username() + ", password=***";
        }
    }

    @Override
    public @Nullable Proxy getProxy(RemoteRepository repository) {
        HttpUrl url = HttpUrl.parse(repository.getUrl());
        if (url == null || isDirect(url)) {
            return null;
        }
        String name = url.scheme() + "_proxy";
        return variable(name).map(value -> parse(name, value)).orElse(null);
    }

    private static Proxy parse(String name, String value) {
        HttpUrl proxy = HttpUrl.parse(value.contains("://") ? value : "http://" + value);
        if (proxy == null) {
            throw new StackException("The variable " + name + " must have the form http://HOST:PORT, with any password"
                    + " percent-escaped. Correct it, or add a <proxy> to settings.xml.");
        }
        return new Proxy(
                Proxy.TYPE_HTTP, proxy.host(), proxy.port(), proxy.username().isEmpty() ? null : new Login(proxy));
    }

    private boolean isDirect(HttpUrl url) {
        return THIS_MACHINE.contains(url.host())
                || Arrays.stream(variable("no_proxy")
                                .orElse("")
                                .toLowerCase(Locale.ROOT)
                                .split("[,\\s]+"))
                        .anyMatch(entry -> covers(entry, url));
    }

    /** An entry is {@code *}, a domain with its subdomains and perhaps a port, an address, or an IPv4 network. */
    private static boolean covers(String entry, HttpUrl url) {
        if (entry.matches(IPV4 + "/([12]?\\d|3[0-2])")) {
            String[] network = entry.split("/");
            return url.host().matches(IPV4)
                    && (number(network[0]) ^ number(url.host())) >> (Integer.SIZE - Integer.parseInt(network[1])) == 0;
        }
        String domain = entry.replaceFirst("^\\*?\\.", "").replaceAll("[\\[\\]]", "");
        return entry.equals("*")
                || Stream.of(url.host(), url.host() + ":" + url.port())
                        .anyMatch(host -> !domain.isEmpty() && ("." + host).endsWith("." + domain));
    }

    private static long number(String address) {
        return Arrays.stream(address.split("\\."))
                .mapToLong(Long::parseLong)
                .reduce(0, (high, low) -> high << Byte.SIZE | low);
    }

    private Optional<String> variable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(it -> environment.getOrDefault(it, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
