package dev.hpcmaven.mirrors.download;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/** How this machine reaches others. Implementations must be thread-safe. */
public interface Network {
    /** A user name and password, for HTTP Basic authentication. */
    record Login(String user, String password) {
        @Override
        public String toString() {
            return "Login[user=" + user + ", password hidden]";
        }
    }

    /** An HTTP proxy. HTTPS is tunnelled through it. */
    record Proxy(String host, int port, Optional<Login> login) {}

    /** If true, no connection is made. */
    boolean offline();

    /** The login meant for this URL's server. Asked for every request, so also after each redirect. */
    Optional<Login> login(URI url);

    /** The proxy for this URL. If empty, the JVM's own proxy properties apply. */
    Optional<Proxy> proxy(URI url);

    /**
     * The file of the Maven artifact {@code G:A:V:ext[:classifier]}, which the caller only reads. Also called
     * offline, since the artifact may be in the local repository.
     */
    Path artifact(String coordinates) throws IOException;
}
