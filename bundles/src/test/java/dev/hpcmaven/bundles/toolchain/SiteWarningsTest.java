package dev.hpcmaven.bundles.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.toolchain.internal.SiteWarnings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteWarningsTest extends SiteFixture {
    private List<String> warnings(String entries) throws IOException {
        BuildGraph graph = resolve(entries);
        return Stream.concat(
                        SiteWarnings.of(stack.site()).stream(),
                        new ExternalFinder(stack.site(), stack.machine()).warnings(graph.selection()).stream())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            spec = 'HDF5@1.14' | 2 | Did you mean hdf5?
            spec = 'gc@8.2' | 2 | Did you mean gcc?
            spec = 'gcc-13' | 2 | Did you mean gcc?
            spec = 'gfortran' | 2 | Did you mean gcc?
            spec = 'mpi' | 2 | Did you mean openmpi?
            spec = 'app@1' | 2 | this stack builds app itself
            spec = 'openmpi+cdua' | 2 | Did you mean cuda?
            spec = 'openmpi', when = '%icc' | 2 | unknown compiler "icc"
            spec = 'openmpi', when = 'gcc' | 2 | Did you mean %gcc?
            spec = 'openmpi', when = '+cuda ^hwloc' | 2 | "+cuda ^hwloc" in "when" does not limit the entry
            spec = 'gcc', when = '%gcc@13' | 2 | cannot choose a compiler's own entry
            spec = 'clang', when = 'target=zen99' | 2 | unknown CPU target "zen99"
            spec = 'clang', modules = [''] | 2 | "modules" has an empty name
            spec = 'gcc', commands.fc = 'gfortan' | 2 | commands.fc has no effect
            spec = 'gcc', prefix = '/nowhere'; spec = 'gcc' | 2 | passed over: there is no /nowhere
            spec = 'gcc@11'; spec = 'gcc' | 2 | passed over: the spec says version 11
            spec = 'gcc'; spec = 'gcc@13' | 3 | the one at line 2 comes first
            spec = 'openmpi'; spec = 'openmpi+cuda', when = '%gcc' | 3 | the one at line 2 comes first
            """)
    void anEntryThatDoesNotDoWhatItSaysIsNamedAgainstStandIns(String entries, int line, String message)
            throws IOException {
        assertThat(warnings(entries))
                .singleElement()
                .asString()
                .startsWith(folder + "/site.toml:" + line + ": external: ")
                .contains(message);
    }

    @Test
    void entriesForOtherStacksDrawNoWarningAgainstStandIns() throws IOException {
        assertThat(warnings("spec = 'gcc@13'; spec = 'gcc@12', prefix = '" + folder + "'; spec = 'gc@8.2';"
                        + "spec = 'hdf5@1.14', prefix = '/nowhere'; spec = 'mpich'; spec = 'openmpi', when = '%clang';"
                        + "spec = 'openmpi+cuda', when = '%gcc target=x86_64:'; spec = 'gcc', when = 'target=aarch64'"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mirrors.Debian = '/srv/debian' | mirrors.Debian: mirror://debian does not use this list. Did you mean debian?
            mirrors.'mirror://gnu' = '/srv/gnu' | mirrors.mirror://gnu: no URL can use this list
            mirrors.gnu = [] | mirrors.gnu: an empty list has no effect
            mirrors.gnu = 'example.org/gnu' | or an absolute path, found "example.org/gnu".
            mirrors.gnu = '~/gnu' | found "~/gnu".
            mirrors.gnu = '' | found "".
            mirrors.gnu = 'ftp://me:secret@example.org' | found "ftp://example.org".
            slurm.options = '--cpus-per-task=8' | slurm.options: --cpus-per-task has no effect
            slurm = { memory = '8G', options = '--mem=64G' } | --mem has no effect, because "memory" is set too
            slurm.account = '' | slurm.account: it is empty
            slurm.time = '2:30' | For hours, write "2:30:00".
            slurm.memory = 32 | Slurm reads 32 as megabytes
            """)
    void aMirrorOrSlurmSettingThatDoesNotDoWhatItSaysIsNamed(String text, String message) throws IOException {
        Files.writeString(folder.resolve("site.toml"), text);
        assertThat(SiteWarnings.of(stack.site())).singleElement().asString().contains(folder + "/site.toml: ", message);
    }

    @Test
    void usualMirrorAndSlurmSettingsDrawNoWarning() throws IOException {
        Files.writeString(folder.resolve("site.toml"), """
                mirrors = { gnu = ['https://example.org/gnu', '/srv/gnu'], pypi = 'file:///srv/pypi' }
                slurm = { time = '2:30:00', memory = 16000, options = ['--qos=short', '--partition=build'] }
                """);
        assertThat(SiteWarnings.of(stack.site())).isEmpty();
    }
}
