package dev.hpcmaven.plugin.resolver;

import dev.hpcmaven.mirrors.download.Network;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.AuthenticationContext;
import org.eclipse.aether.repository.RemoteRepository;
import org.jspecify.annotations.Nullable;

/** The credentials and proxies of {@code settings.xml}, as Maven has decrypted them. */
public record MavenNetwork(RepositorySystemSession session, MavenRepositories repositories) implements Network {
    @Override
    public boolean offline() {
        return session.isOffline();
    }

    /** That of the {@code <server>} whose id is {@code host:port} or the host, or of a repository that holds the URL. */
    @Override
    public Optional<Login> login(URI url) {
        return Stream.concat(
                        Stream.of(url.getHost() + ":" + url.getPort(), url.getHost()),
                        repositories.holders(url.toString()))
                .map(id -> new RemoteRepository.Builder(id, "default", url.toString()).build())
                .map(server -> new RemoteRepository.Builder(server)
                        .setAuthentication(session.getAuthenticationSelector().getAuthentication(server))
                        .build())
                .flatMap(server -> login(AuthenticationContext.forRepository(session, server)).stream())
                .findFirst();
    }

    @Override
    public Optional<Proxy> proxy(URI url) {
        RemoteRepository server = new RemoteRepository.Builder("", "default", url.toString()).build();
        return Optional.ofNullable(session.getProxySelector().getProxy(server))
                .map(proxy -> new Proxy(
                        proxy.getHost(),
                        proxy.getPort(),
                        login(AuthenticationContext.forProxy(
                                session,
                                new RemoteRepository.Builder(server)
                                        .setProxy(proxy)
                                        .build()))));
    }

    @Override
    public Path artifact(String coordinates) throws IOException {
        return repositories.source(coordinates);
    }

    static Optional<Login> login(@Nullable AuthenticationContext context) {
        try (context) {
            return Optional.ofNullable(context)
                    .filter(it -> it.get(AuthenticationContext.USERNAME) != null)
                    .map(it -> new Login(
                            it.get(AuthenticationContext.USERNAME),
                            Objects.toString(it.get(AuthenticationContext.PASSWORD), "")));
        }
    }
}
