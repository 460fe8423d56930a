package dev.hpcmaven.bundles.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteEntriesTest extends SiteFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            spec = 'GCC' | Did you mean gcc?
            spec = 'GCC@99' | Did you mean gcc?
            spec = 'gc' | Did you mean gcc?
            spec = 'gc@13' | Did you mean gcc?
            spec = 'open-mpi' | Did you mean openmpi?
            spec = 'openmpi', when = '%GCC' | Did you mean %gcc?
            spec = 'openmpi', when = '%gc@12' | Did you mean %gcc?
            spec = 'openmpi', when = 'clang' | Did you mean %clang?
            spec = 'openmpi', when = 'gcc@13' | Did you mean %gcc@13?
            spec = 'gcc', when = 'aarch64' | Did you mean target=aarch64:?
            spec = 'gcc', when = 'target=x86_64v3' | Did you mean "x86_64_v3"?
            spec = 'gcc', when = 'platform=linux-x86_64' | never holds with platform=linux-x86_64
            spec = 'openmpi', commands.mpicxx = '' | the command mpicxx is the folder
            """)
    void aSlipThatWouldChangeTheToolchainIsRefusedAgainstStandIns(String entry, String message) {
        assertThatThrownBy(() -> resolve(entry)).hasMessageContainingAll(folder + "/site.toml:2: external: ", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            spec = 'gcc' | gcc@13.1.0 openmpi@12.1.0
            spec = 'gc@8.2' | gcc@12.1.0 openmpi@12.1.0
            spec = 'gc'; spec = 'gcc' | gcc@13.1.0 openmpi@12.1.0
            spec = 'hdf5@1.14'; spec = 'clang', when = 'target=zen99' | gcc@12.1.0 openmpi@12.1.0
            spec = 'openmpi', when = '%icc' | gcc@12.1.0 openmpi@12.1.0
            spec = 'openmpi', when = 'gcc' | gcc@12.1.0 openmpi@13.1.0
            spec = 'gcc', when = 'target=zen99,x86_64' | gcc@13.1.0 openmpi@12.1.0
            spec = 'gcc', commands.fc = '' | gcc@13.1.0 openmpi@12.1.0
            """)
    void whatMayBeMeantStillResolvesAgainstStandIns(String entries, String found) throws IOException {
        assertThat(resolve(entries).externals().values())
                .map(external -> external.spec().concrete().replace("+cuda", ""))
                .containsExactlyInAnyOrder(found.split(" "));
    }
}
