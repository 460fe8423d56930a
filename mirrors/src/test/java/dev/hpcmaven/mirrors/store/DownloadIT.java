package dev.hpcmaven.mirrors.store;

import static dev.hpcmaven.mirrors.fixtures.WebServer.bytes;
import static dev.hpcmaven.mirrors.fixtures.WebServer.ranges;
import static dev.hpcmaven.mirrors.fixtures.WebServer.redirect;
import static dev.hpcmaven.mirrors.fixtures.WebServer.status;
import static dev.hpcmaven.mirrors.fixtures.WebServer.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.download.Patience;
import dev.hpcmaven.mirrors.fixtures.WebServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadIT extends StoreFixture {
    private static final int ALL = Integer.MAX_VALUE;

    @Test
    void neverCachesOrPinsAWebPageOrAnEmptyFile() throws IOException {
        String page = server.on("/page", bytes("<!DOCTYPE html><title>Log in</title>".getBytes(UTF_8)));
        String empty = server.on("/empty", status(200));
        assertThatThrownBy(() -> store().fetch(at(page)))
                .hasMessageContaining("HTML page")
                .hasMessageNotContaining("hpc.update");
        assertThatThrownBy(() -> store().pin("zlib", List.of(page, empty)))
                .hasMessageContainingAll("HTML page", "empty file");
        assertThat(folder.resolve("cache/sha256")).doesNotExist();

        String good = server.on("/good", with("Content-Type", "text/html", bytes(CONTENT)));
        assertFetches(page, good);
        assertThat(site.warnings).singleElement().asString().contains(page, "HTML page");
        assertThat(store().pin("zlib", List.of(page, empty, good))).isEqualTo(SHA256);
    }

    @Test
    void hashesTheFilesOwnBytesDespiteContentEncoding() throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(CONTENT);
        }
        String url = server.on("/download", with("Content-Encoding", "gzip", bytes(gzipped.toByteArray())));
        assertThat(store().pin("zlib", List.of(url + "?id=3"))).isEqualTo(DigestUtils.sha256Hex(gzipped.toByteArray()));
    }

    @Test
    void followsRelativeAndUnescapedRedirectsButNoLoopAndNoneToAFile() throws IOException {
        server.on("/files/z lib", bytes(CONTENT));
        assertThatThrownBy(() -> store().fetch(at(
                        server.on("/loop", redirect("/loop")),
                        server.on("/local", redirect(folder.toUri().toString())))))
                .hasMessageContainingAll("more than 20 redirects", "not an HTTP URL");
        assertFetches(server.on("/latest/z", redirect("../files/z lib")));
    }

    @Test
    void retriesPassingFaultsButNotAMissingFile() throws IOException {
        assertThatThrownBy(() -> store().fetch(at(server.url("/gone"), server.on("/down", status(503)))))
                .hasMessageContainingAll("/gone: HTTP 404", "/down: HTTP 503", "tried 4 times");
        assertThat(server.requests).hasSize(1 + 4);

        long start = System.nanoTime();
        assertFetches(server.on("/busy", status(502), with("Retry-After", "1", status(429)), bytes(CONTENT)));
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(1));
    }

    @Test
    void waitsUntilTheDateThatABusyServerNames() throws IOException {
        long start = System.nanoTime();
        String later = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(3));

        assertFetches(server.on("/busy", with("Retry-After", later, status(503)), bytes(CONTENT)));

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(2));
    }

    @Test
    void leavesAServerThatStalls() throws IOException {
        WebServer.Answer silent = exchange -> Thread.sleep(60_000);
        WebServer.Answer stalling = exchange -> {
            exchange.sendResponseHeaders(200, CONTENT.length);
            exchange.getResponseBody().write(CONTENT, 0, 10);
            exchange.getResponseBody().flush();
            silent.give(exchange);
        };
        Patience brief = new Patience(Duration.ofSeconds(10), Duration.ofMillis(500), Duration.ZERO);
        assertThat(store(brief).fetch(at(server.on("/z", silent, stalling, bytes(CONTENT)))))
                .hasBinaryContent(CONTENT);
        assertThat(site.progress).filteredOn(line -> line.contains("timed out")).hasSizeGreaterThanOrEqualTo(2);
    }

    @Test
    void resumesForAsLongAsItGetsFurther() throws IOException {
        assertFetches(server.on("/z", ranges(CONTENT, 20_000)));
        assertThat(server.received("Range"))
                .containsExactly("-", "bytes=20000-", "bytes=40000-", "bytes=60000-", "bytes=80000-");
    }

    @Test
    void resumesWhatAnEarlierRunLeft() throws IOException {
        assertThatThrownBy(() -> store().fetch(at(server.on("/first", ranges(CONTENT, 30_000), status(404)))))
                .hasMessageContaining("404");
        assertFetches(server.on("/second", ranges(CONTENT, ALL)));
        assertThat(server.received("Range")).last().isEqualTo("bytes=30000-");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 100_000, 200_000})
    void startsAgainIfWhatWasLeftIsWrong(int length) throws IOException {
        Files.write(
                Partial.folder(folder.resolve("cache")).resolve(SHA256 + "." + UUID.randomUUID()), new byte[length]);
        assertFetches(server.on("/z", ranges(CONTENT, ALL)));
        assertThat(site.warnings).isEmpty();
    }

    @Test
    void neverPinsASpliceOfTwoFiles() throws IOException {
        WebServer.Answer older = ranges(new byte[CONTENT.length], 500);
        assertThat(store().pin("zlib", List.of(server.on("/changes", older, ranges(CONTENT, ALL)))))
                .isEqualTo(SHA256);
        assertThat(store().pin("zlib", List.of(server.on("/no-ranges", older, bytes(CONTENT)))))
                .isEqualTo(SHA256);
    }

    @Test
    void takesAMirrorFolderFromAStaticServerBeforeTheOrigin() throws IOException {
        Source source = at(server.on("/z", bytes(CONTENT), status(500)));
        store().copyTo(folder.resolve("mirror"), source);
        emptyCache();
        assertThat(store(server.on("/mirror", WebServer.folder(folder.resolve("mirror"))) + "/")
                        .fetch(source))
                .hasBinaryContent(CONTENT);
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void touchesNoServerOfflineAndSaysHowToBringTheSource() {
        site.offline = true;
        assertThatThrownBy(() -> store(server.url("/mirror")).fetch(at(server.on("/z", bytes(CONTENT)))))
                .hasMessageContainingAll("zlib 1.3.1", "offline", "mvn hpc:mirror -Dhpc.mirror=DIR");
        assertThat(server.requests).isEmpty();
    }

    @Test
    void transfersOnceForManyThreads() throws Exception {
        SourceStore shared = store();
        Source source = at(server.on("/z", bytes(CONTENT)));
        inParallel(() -> assertThat(shared.fetch(source)).hasBinaryContent(CONTENT));
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void sharesACacheBetweenStoresThatKnowNothingOfEachOther() throws Exception {
        Source source = at(server.on("/z", ranges(CONTENT, 25_000)));
        for (int round = 0; round < 5; round++) {
            emptyCache();
            inParallel(() -> assertThat(store().fetch(source)).hasBinaryContent(CONTENT));
        }
        assertThat(site.warnings).isEmpty();
    }

    @Test
    void stopsWhenInterrupted() {
        Thread fetching = Thread.currentThread();
        String url = server.on("/z", exchange -> {
            fetching.interrupt();
            status(503).give(exchange);
        });
        assertThatThrownBy(() -> store().fetch(at(url, server.url("/next"))))
                .isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(server.requests).hasSize(1);
    }

    private static void inParallel(Callable<Object> work) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try {
            for (Future<Object> result : threads.invokeAll(Collections.nCopies(6, work))) {
                result.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
