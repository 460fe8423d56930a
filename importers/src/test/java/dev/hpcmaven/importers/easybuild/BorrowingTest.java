package dev.hpcmaven.importers.easybuild;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BorrowingTest {
    private static final String CATALOGUE = """
            name = "wavelet"
            patches = ["for-debian.patch"]
            provides = ["transforms"]
            source.urls = ["https://example.org/other.tar.gz"]
            versions."9" = {}
            variants.fast = { default = true }
            [build]
            system = "autotools"
            args = [{ value = "--fast", when = "+fast" }]
            env.LEVEL = "3"
            """;

    @TempDir
    Path folder;

    private Outcome convert(String catalogue, String more) throws IOException {
        return Outcome.of(
                new EasyBuildFormat("", List.of(), name -> Optional.of(catalogue)),
                folder,
                "w.eb",
                """
                name = 'Wavelet'
                version = '1.4'
                homepage = 'https://example.org'
                description = 'Transforms signals.'
                toolchain = SYSTEM
                source_urls = ['https://example.org']
                sources = [SOURCELOWER_TAR_GZ]
                patches = ['own.patch']
                checksums = ['%s']
                dependencies = [('zlib', '1.3')]
                """.formatted("ab".repeat(16)) + more,
                "own.patch",
                "--- a/x\n+++ b/x\n");
    }

    @Test
    void aCustomEasyblockIsBuiltAsTheCatalogueSaysFromItsOwnSource() throws IOException {
        Outcome outcome = convert(CATALOGUE, "");

        assertThat(outcome.leftovers()).isEmpty();
        assertThat(outcome.arguments("transforms")).containsExactly("--fast");
        assertThat(outcome.text("wavelet"))
                .contains("\"1.4\" = { checksum = \"abab", "own.patch", "wavelet-{{version}}.tar.gz", "LEVEL = \"3\"")
                .doesNotContain("for-debian", "other.tar.gz", "\"9\"", "zlib");
    }

    @Test
    void aParameterForTheEasyblockIsALeftover() throws IOException {
        assertThat(convert(CATALOGUE, "configopts = '--slow'\nwith_mpi = False").leftovers())
                .containsExactlyInAnyOrder("11: the parameter configopts", "12: the parameter with_mpi");
    }

    @Test
    void aDescriptorThatNeedsASecondSourceIsNotUsed() throws IOException {
        String catalogue = "source.extra = [{ path = 'x', urls = 'https://example.org/x.tar' }]\n" + CATALOGUE;

        assertThat(convert(catalogue, "").leftovers())
                .singleElement()
                .asString()
                .endsWith("a custom easyblock");
    }
}
