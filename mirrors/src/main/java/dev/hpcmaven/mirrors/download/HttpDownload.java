package dev.hpcmaven.mirrors.download;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One file from one URL. Each run continues where the last one stopped, if the server can do that safely. */
final class HttpDownload implements Retries.Attempt<Path> {
    private static final long MAX_GIB = 64;
    private static final Pattern RANGE_TO_END = Pattern.compile("(?i)bytes (\\d{1,18})-\\d+/(\\d{1,18}|\\*)");

    private final String label;
    private final Http http;
    private final HttpUrl url;
    private final Path file;
    private final Meter meter;
    private long received;
    private boolean resumable;
    /** Names the version of the file that the received bytes belong to. */
    private @Nullable String validator;

    HttpDownload(String label, Http http, HttpUrl url, Path file, Meter meter) throws IOException {
        this.label = label;
        this.http = http;
        this.url = url;
        this.file = file;
        this.meter = meter;
        this.received = Files.exists(file) ? Files.size(file) : 0;
        this.resumable = received > 0;
    }

    @Override
    public long progress() {
        return resumable ? received : 0;
    }

    @Override
    public Path run() throws IOException {
        boolean resuming = progress() > 0;
        try (Response response = http.follow(request(resuming))) {
            if (response.code() == 200 || response.code() == 203) {
                Files.deleteIfExists(file);
                received = 0;
                validator = validator(response);
                resumable = validator != null;
                return save(response, response.body().contentLength());
            }
            if (!resuming || (response.code() != 206 && response.code() != 416)) {
                throw Http.refusal(response);
            }
            Matcher range = RANGE_TO_END.matcher(Objects.toString(response.header("Content-Range"), ""));
            boolean sameFile = validator == null || validator.equals(validator(response));
            if (response.code() == 206 && sameFile && range.matches() && Long.parseLong(range.group(1)) == received) {
                return save(response, range.group(2).equals("*") ? -1 : Long.parseLong(range.group(2)));
            }
        }
        resumable = false;
        return run();
    }

    private Request request(boolean resuming) {
        // Naming an encoding also stops the client from inflating a .tar.gz that is served as Content-Encoding: gzip.
        Request.Builder request = new Request.Builder()
                .url(url)
                .header("Accept-Encoding", "identity")
                .header("Accept", "*/*")
                .header("User-Agent", "hpc-maven-plugin");
        if (resuming) {
            request.header("Range", "bytes=" + received + "-");
            if (validator != null) {
                request.header("If-Range", validator);
            }
        }
        return request.build();
    }

    private static @Nullable String validator(Response response) {
        String tag = response.header("ETag");
        String validator = tag == null || tag.startsWith("W/") ? response.header("Last-Modified") : tag;
        return validator != null && validator.matches("\\p{Print}+") ? validator : null;
    }

    private Path save(Response response, long total) throws IOException {
        refusePastLimit(total);
        byte[] buffer = new byte[1 << 16];
        try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
            InputStream in = response.body().byteStream();
            String host = response.request().url().host();
            for (int count = read(in, buffer, host); count >= 0; count = read(in, buffer, host)) {
                out.write(buffer, 0, count);
                received += count;
                refusePastLimit(received);
                meter.report(label, received, total);
            }
        }
        if (received < total) {
            throw new TransferException(
                    TransferException.Kind.TEMPORARY, "the answer ended after " + received + " of " + total + " bytes");
        }
        return file;
    }

    /** Keeps the server's faults, which are worth another try, apart from those of the local disk. */
    private static int read(InputStream in, byte[] buffer, String host) throws IOException {
        Retries.stopIfInterrupted();
        try {
            return in.read(buffer);
        } catch (IOException e) {
            throw TransferException.ofConnection(host, e);
        }
    }

    private static void refusePastLimit(long size) throws TransferException {
        if (size > MAX_GIB << 30) {
            throw TransferException.permanent("larger than the limit of " + MAX_GIB + " GiB");
        }
    }
}
