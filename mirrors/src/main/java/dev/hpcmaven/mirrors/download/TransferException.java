package dev.hpcmaven.mirrors.download;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import javax.net.ssl.SSLPeerUnverifiedException;

/** One place did not deliver, and another may. The message is the reason alone, without the place or credentials. */
public final class TransferException extends IOException {
    /** What can be done about a failure. */
    public enum Kind {
        /** The place does not have the file, which is ordinary for a mirror. */
        ABSENT,
        /** It takes the network, which is switched off. */
        OFFLINE,
        /** The same request may succeed later. */
        TEMPORARY,
        /** The same request would fail again. */
        PERMANENT
    }

    /** Advice for a certificate that Java does not trust. It has no full stop. */
    public static final String HOW_TO_TRUST =
            "If your site issued the certificate, add its authority to a copy of Java's trust store:"
                    + "\n  cp " + System.getProperty("java.home") + "/lib/security/cacerts ~/cacerts"
                    + "\n  keytool -importcert -keystore ~/cacerts -storepass changeit -alias site -file AUTHORITY.pem"
                    + "\n  export MAVEN_OPTS=-Djavax.net.ssl.trustStore=$HOME/cacerts"
                    + "\nand run this again";

    private final Kind kind;
    private final Duration retryAfter;

    public TransferException(Kind kind, String reason) {
        this(kind, reason, Duration.ZERO);
    }

    TransferException(Kind kind, String reason, Duration retryAfter) {
        super(reason);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public static TransferException permanent(String reason) {
        return new TransferException(Kind.PERMANENT, reason);
    }

    public static TransferException offline() {
        return new TransferException(Kind.OFFLINE, "not tried, because Maven is offline");
    }

    /** Explains a failure to connect to {@code host} or to read from it. */
    public static TransferException ofConnection(String host, IOException failure) {
        if (failure instanceof TransferException known) {
            return known;
        }
        if (failure instanceof UnknownHostException) {
            return permanent("unknown host " + host);
        }
        if (failure instanceof SSLPeerUnverifiedException) {
            return permanent("the server's certificate is not for " + host);
        }
        if (failure.getCause() instanceof CertificateException) {
            return permanent(
                    "the certificate of " + host + " is not trusted (" + failure.getMessage() + "). " + HOW_TO_TRUST);
        }
        if (failure instanceof SocketTimeoutException) {
            return new TransferException(Kind.TEMPORARY, "timed out waiting for " + host);
        }
        if (failure instanceof ConnectException || failure instanceof NoRouteToHostException) {
            return new TransferException(Kind.TEMPORARY, "cannot connect to " + host);
        }
        return new TransferException(Kind.TEMPORARY, "the connection failed: " + failure.getMessage());
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    /** The pause that the server asked for, or zero. */
    Duration retryAfter() {
        return retryAfter;
    }
}
