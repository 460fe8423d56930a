package dev.hpcmaven.mirrors.git;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.jspecify.annotations.Nullable;

/**
 * One request in the shape that JGit expects, sent when JGit first looks at the answer. Time-outs, framing and TLS are
 * the channel's business, so the setters for those do nothing.
 */
final class HttpExchange implements HttpConnection {
    private final HttpChannel channel;
    private final URL url;
    private final Request.Builder request;
    /** A fetch sends only commit ids, so its body is small. */
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    private String method = "GET";
    private @Nullable Response response;

    HttpExchange(HttpChannel channel, URL url) {
        this.channel = channel;
        this.url = url;
        this.request = new Request.Builder().url(url);
    }

    private Response response() throws IOException {
        if (response == null) {
            request.method(method, method.equals("POST") ? RequestBody.create(body.toByteArray()) : null);
            response = channel.send(request.build());
        }
        return response;
    }

    @Override
    public void connect() throws IOException {
        response();
    }

    @Override
    public int getResponseCode() throws IOException {
        return response().code();
    }

    @Override
    public String getResponseMessage() throws IOException {
        return response().message();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return channel.body(response());
    }

    @Override
    public Map<String, List<String>> getHeaderFields() {
        return response == null ? Map.of() : response.headers().toMultimap();
    }

    @Override
    public List<String> getHeaderFields(String name) {
        return response == null ? List.of() : response.headers(name);
    }

    @Override
    public @Nullable String getHeaderField(String name) {
        return response == null ? null : response.header(name);
    }

    @Override
    public @Nullable String getContentType() {
        return getHeaderField("Content-Type");
    }

    @Override
    public int getContentLength() {
        long length = response == null ? -1 : response.body().contentLength();
        return length > Integer.MAX_VALUE ? -1 : (int) length;
    }

    @Override
    public URL getURL() {
        return url;
    }

    @Override
    public String getRequestMethod() {
        return method;
    }

    @Override
    public void setRequestMethod(String name) {
        method = name;
    }

    @Override
    public void setRequestProperty(String name, String value) {
        // Left to itself the client inflates the answer, which lets the channel read an advertisement.
        if (!name.equals("Accept-Encoding")) {
            request.header(name, value);
        }
    }

    @Override
    public OutputStream getOutputStream() {
        return body;
    }

    @Override
    public boolean usingProxy() {
        return false;
    }

    @Override
    public void setUseCaches(boolean use) {}

    @Override
    public void setConnectTimeout(int millis) {}

    @Override
    public void setReadTimeout(int millis) {}

    @Override
    public void setInstanceFollowRedirects(boolean follow) {}

    @Override
    public void setDoOutput(boolean output) {}

    @Override
    public void setFixedLengthStreamingMode(int length) {}

    @Override
    public void setChunkedStreamingMode(int length) {}

    @Override
    public void configure(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {}

    @Override
    public void setHostnameVerifier(HostnameVerifier verifier) {}
}
