package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.download.Http;
import dev.hpcmaven.mirrors.download.TransferException;
import dev.hpcmaven.mirrors.download.WebPages;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.jspecify.annotations.Nullable;

/** Gives git the logins, proxies and time-outs of downloads. JGit itself never sees a credential. */
final class HttpChannel implements Channel, HttpConnectionFactory {
    private static final int PEEKED_BYTES = 1024;

    private final Http http;
    private final HttpUrl start;
    private final List<Response> responses = new ArrayList<>();
    private @Nullable TransferException failure;

    HttpChannel(Http http, GitUrl url) throws TransferException {
        this.http = http;
        this.start = Http.parse(url.text());
        if (start.query() != null) {
            throw TransferException.permanent("a git URL cannot have a query; put a token into settings.xml");
        }
    }

    @Override
    public void attachTo(Transport transport) {
        ((TransportHttp) transport).setHttpConnectionFactory(this);
    }

    @Override
    public HttpConnection create(URL url) {
        return new HttpExchange(this, url);
    }

    @Override
    public HttpConnection create(URL url, Proxy ignored) {
        return create(url);
    }

    @Override
    public Optional<TransferException> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        responses.forEach(Response::close);
    }

    Response send(Request request) throws IOException {
        if (failure != null) {
            // JGit repeats a failed POST at once, taking it for a matter of authentication.
            throw failure;
        }
        try {
            Response response = http.send(start, request);
            responses.add(response);
            boolean advertisement = request.url().encodedPath().endsWith("/info/refs");
            // On a plain web server JGit looks for files that need not exist.
            if (response.code() >= 400 && (advertisement || response.code() != 404)) {
                throw Http.refusal(response);
            }
            if (advertisement && response.isSuccessful()) {
                inspectAdvertisement(response.peekBody(PEEKED_BYTES).string());
            }
            return response;
        } catch (IOException e) {
            throw remember(e);
        }
    }

    InputStream body(Response response) {
        return new FilterInputStream(response.body().byteStream()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                try {
                    return super.read(buffer, offset, length);
                } catch (IOException e) {
                    throw remember(e);
                }
            }
        };
    }

    private static void inspectAdvertisement(String beginning) throws TransferException {
        if (beginning.contains("object-format=sha256")) {
            throw GitFailures.sha256Repository();
        }
        if (WebPages.isHtml(beginning)) {
            throw TransferException.permanent("it gave an HTML page instead of a git repository");
        }
    }

    private TransferException remember(IOException e) {
        failure = TransferException.ofConnection(start.host(), e);
        return failure;
    }
}
