package dev.hpcmaven.mirrors.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.mirrors.download.MirrorLists;
import dev.hpcmaven.mirrors.download.Patience;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.fixtures.Site;
import dev.hpcmaven.mirrors.fixtures.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A store with an empty cache, and a web server. */
abstract class StoreFixture {
    static final byte[] CONTENT = new byte[100_000];

    static {
        new Random(1).nextBytes(CONTENT);
    }

    static final String SHA256 = DigestUtils.sha256Hex(CONTENT);

    final Site site = new Site();
    WebServer server;

    @TempDir
    Path folder;

    @BeforeEach
    void startServer() throws IOException {
        server = new WebServer();
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    SourceStore store(String... mirrors) {
        return store(Site.HASTY, mirrors);
    }

    SourceStore store(Patience patience, String... mirrors) {
        return new SourceStore(
                folder.resolve("cache"), List.of(mirrors), new MirrorLists(Map.of()), site, site, patience);
    }

    void emptyCache() throws IOException {
        FileTrees.delete(folder.resolve("cache"));
    }

    static Source at(String... urls) {
        return new Source("zlib 1.3.1", SHA256, new Origin.Download(List.of(urls)));
    }

    void assertFetches(String... urls) throws IOException {
        assertThat(store().fetch(at(urls))).hasBinaryContent(CONTENT);
        assertThat(folder.resolve("cache/partial")).isEmptyDirectory();
    }
}
