package dev.hpcmaven.mirrors.download;

import dev.hpcmaven.mirrors.Listener;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Copies what an {@code http:}, {@code https:}, {@code file:} or {@code mvn:} URL, or a path, names. Thread-safe. */
public final class Downloader {
    private final Network network;
    private final Listener listener;
    private final Http http;
    private final Retries retries;

    public Downloader(Network network, Listener listener, Patience patience) {
        this.network = network;
        this.listener = listener;
        this.http = new Http(network, patience);
        this.retries = new Retries(patience, listener);
    }

    /**
     * Fills {@code file}. Bytes that it holds already may be taken for the start of the content, so pass such a file
     * only if its digest is checked afterwards. After a failure it holds what has arrived.
     *
     * @throws TransferException if the fault lies with the URL, and not with {@code file}
     */
    public void download(String label, String url, Path file) throws IOException {
        switch (Urls.scheme(url)) {
            case "http", "https" -> downloadHttp(label, url, file);
            case "file", "" -> copy(Urls.localPath(url), file);
            case "mvn" -> copy(artifact(url.substring("mvn:".length())), file);
            default -> throw TransferException.permanent("expected an http:, https:, file:, mirror: or mvn: URL");
        }
    }

    private void downloadHttp(String label, String url, Path file) throws IOException {
        if (network.offline()) {
            throw TransferException.offline();
        }
        listener.progress(label + ": downloading " + Urls.shown(url));
        retries.run(label, new HttpDownload(label, http, Http.parse(url), file, new Meter(listener, System::nanoTime)));
    }

    private Path artifact(String coordinates) throws IOException {
        try {
            return network.artifact(coordinates);
        } catch (IOException e) {
            Retries.stopIfInterrupted();
            throw new TransferException(TransferException.Kind.ABSENT, Objects.toString(e.getMessage(), e.toString()));
        }
    }

    /** Copies the content alone: the copy's permissions are the umask's, whatever the original's are. */
    private static void copy(Path original, Path file) throws IOException {
        if (Files.notExists(original)) {
            throw new TransferException(TransferException.Kind.ABSENT, "no such file");
        }
        if (!Files.isReadable(original)) {
            throw TransferException.permanent("not readable by this user");
        }
        if (!Files.isRegularFile(original)) {
            throw TransferException.permanent("not a regular file");
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            try {
                Files.copy(original, out);
            } catch (IOException e) {
                Retries.stopIfInterrupted();
                throw TransferException.permanent("cannot be copied to " + file.getParent() + ": " + e.getMessage());
            }
        }
    }
}
