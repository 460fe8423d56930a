package dev.hpcmaven.mirrors.download;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MirrorListsTest {
    private static final String CONDA_INFO = """
            {"channels": ["https://proxy.example/conda-forge-remote/linux-64", "https://proxy.example/conda-forge-remote/noarch",
              "https://proxy.example/other/noarch"], "pkgs_dirs": ["/opt/conda-forge/noarch"]}
            """;

    private final AtomicInteger aptRuns = new AtomicInteger();
    private final MirrorLists lists = new MirrorLists(
            Map.of("debian", List.of("https://site.example/debian/"), "lab", List.of("/srv/lab")),
            Map.of("conda-forge", () -> CondaMirrors.parse(CONDA_INFO), "debian", () -> {
                aptRuns.incrementAndGet();
                return List.of("http://apt.example/debian/", "https://site.example/debian");
            }));

    @Test
    void triesTheSiteThenAptThenPublicMirrors() throws IOException {
        assertThat(lists.expand("mirror://debian/pool/z+1.tgz"))
                .startsWith("https://site.example/debian/pool/z+1.tgz", "http://apt.example/debian/pool/z+1.tgz")
                .hasSize(5);
    }

    @Test
    void triesTheCondaClientsAddressOfTheChannelBeforePublicMirrors() throws IOException {
        assertThat(lists.expand("mirror://conda-forge/linux-64/a.conda"))
                .startsWith("https://proxy.example/conda-forge-remote/linux-64/a.conda")
                .hasSize(3);
    }

    @Test
    void asksAptOnlyForDebianAndOnlyOnce() throws IOException {
        assertThat(lists.expand("mirror://lab/a")).containsExactly("/srv/lab/a");
        assertThat(lists.expand("mirror://gnu/make/a")).allMatch(url -> url.endsWith("/make/a"));
        assertThat(aptRuns).hasValue(0);
        lists.expand("mirror://debian/a");
        lists.expand("mirror://debian/b");
        assertThat(aptRuns).hasValue(1);
    }

    @Test
    void servesPythonSourcesAsImportedEasyconfigsNameThem() throws IOException {
        assertThat(lists.expand("mirror://pypi/packages/source/s/six/six-1.17.0.tar.gz"))
                .extracting(url -> URI.create(url).getPath())
                .containsOnly("/packages/source/s/six/six-1.17.0.tar.gz");
    }

    @Test
    void namesTheListsThereAre() {
        assertThatThrownBy(() -> lists.expand("mirror://gun/a"))
                .hasMessageContainingAll("site.toml", "cpan, cran, debian, gnu, lab, pypi, sourceforge, spack, xorg");
    }

    @Test
    void takesFromAptWhatCanBeReadWithoutIt(@TempDir Path folder) throws IOException {
        Path list = Files.writeString(
                folder.resolve("debian.list"), "# near\r\nhttps://cloud.example/debian\tpriority:1\r\n");
        assertThat(AptMirrors.parse("""
                http://a.example/debian-security/
                cdrom://[Debian 12]/
                tor+http://a.onion/debian/
                mirror+file:%s/
                mirror+file:%s/missing
                copy:/srv/debian/
                http://a.example/debian/
                http://a.example/debian/
                """.formatted(list, folder)))
                .containsExactly(
                        "https://cloud.example/debian",
                        "file:/srv/debian/",
                        "http://a.example/debian/",
                        "http://a.example/debian-security/");
    }
}
