package dev.hpcmaven.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.importers.easybuild.EasyBuildFormat;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What all formats share, tried with easyconfigs. */
class ImporterTest {
    @TempDir
    Path folder;

    private Path recipe(String name, String more) throws IOException {
        Path file = Files.createDirectories(folder.resolve("from/" + name.charAt(0) + "/" + name))
                .resolve(name + "-1.0.eb");
        return Files.writeString(file, """
                easyblock = 'ConfigureMake'
                name = '%s'
                version = '1.0'
                homepage = 'https://example.org'
                description = 'A test'
                toolchain = SYSTEM
                source_urls = ['https://example.org']
                sources = [SOURCE_TAR_GZ]
                """.formatted(name) + more);
    }

    private List<String> run(Path from, boolean overwrite, boolean dependencies) throws IOException {
        return Importer.run(
                        List.of(new EasyBuildFormat("")),
                        new ImportOptions(from, folder.resolve("to"), overwrite, dependencies))
                .recipes()
                .stream()
                .map(it -> it.name() + " " + it.status() + (it.written() ? "" : " unwritten"))
                .toList();
    }

    private Descriptor load(String name) {
        return new Catalogue(folder, List.of(Path.of("to")), Map.of())
                .find(name)
                .orElseThrow();
    }

    @Test
    void aBadRecipeDoesNotStopTheOthers() throws IOException {
        recipe("alpha", "");
        Files.write(recipe("beta", ""), new byte[] {(byte) 0xff, (byte) 0xfe});
        recipe("gamma", "");

        assertThat(run(folder.resolve("from"), false, false))
                .containsExactly("alpha clean", " failed unwritten", "gamma clean");
        assertThat(Files.readString(folder.resolve("to/import.json")))
                .contains("\"file\": \"b/beta/beta-1.0.eb\"", "not UTF-8");
    }

    @Test
    void anEditedDescriptorIsReplacedOnlyOnRequest() throws IOException {
        Path recipe = recipe("alpha", "");
        run(recipe, false, false);
        Path descriptor = Files.writeString(folder.resolve("to/alpha/package.toml"), "# mine");

        assertThat(run(recipe, false, false)).containsExactly("alpha clean unwritten");
        assertThat(descriptor).hasContent("# mine");
        assertThat(run(recipe, true, false)).containsExactly("alpha clean");
        assertThat(load("alpha").releases()).hasSize(1);
    }

    @Test
    void dependenciesAreFollowedAsFarAsTheMachinesTools() throws IOException {
        Path top = recipe("alpha", "dependencies = [('beta', '1.0')]\nbuilddependencies = [('cmake', '1.0')]\n");
        recipe("beta", "dependencies = [('gamma', '1.0')]\n");
        recipe("gamma", "");
        recipe("cmake", "");
        recipe("unrelated", "");

        assertThat(run(top, false, true)).containsExactlyInAnyOrder("alpha clean", "beta clean", "gamma clean");
    }

    @Test
    void aCollectionsOwnToolIsSetAsideButOneAskedForByItselfIsBuilt() throws IOException {
        Path cmake = recipe("cmake", "");

        run(folder.resolve("from"), false, false);
        assertThat(load("cmake").isExternal()).isTrue();

        run(cmake, true, false);
        assertThat(load("cmake").isExternal()).isFalse();
    }

    @Test
    void onlyAnImportsOwnReportIsReplacedUnasked() throws IOException {
        Path recipe = recipe("alpha", "");
        Path report = Files.createDirectory(folder.resolve("to")).resolve("import.json");
        String mine = "{\"format\": 1, \"recipes\": [\"soup\"]}";
        Files.writeString(report, mine);

        assertThatThrownBy(() -> run(recipe, false, false))
                .hasMessageContainingAll(report + " exists", "hpc.overwrite");
        assertThat(report).hasContent(mine);
        assertThat(folder.resolve("to/alpha")).doesNotExist();

        run(recipe, true, false);
        run(recipe, false, false);
        String whole = Files.readString(report);
        Files.writeString(report, whole.substring(0, whole.length() / 2));
        assertThat(run(recipe, false, false)).containsExactly("alpha clean");
        assertThat(report).hasContent(whole);
    }

    @Test
    void aUsersPatchIsReplacedOnlyOnRequest() throws IOException {
        Path recipe = recipe("alpha", "patches = ['fix.patch']\n");
        String theirs = "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n";
        Files.writeString(recipe.resolveSibling("fix.patch"), theirs);
        Path patch = Files.createDirectories(folder.resolve("to/alpha")).resolve("fix.patch");
        Files.writeString(patch, "mine");

        assertThat(run(recipe, false, false)).containsExactly("alpha failed unwritten");
        assertThat(patch).hasContent("mine");
        assertThat(folder.resolve("to/import.json")).content().contains(patch + " exists", "hpc.overwrite");

        assertThat(run(recipe, true, false)).containsExactly("alpha clean");
        assertThat(patch).hasContent(theirs);
        Files.delete(patch.resolveSibling("package.toml"));
        assertThat(run(recipe, false, false)).containsExactly("alpha clean");
    }

    @Test
    void aDescriptorThatIsALinkToNowhereIsLeftAlone() throws IOException {
        Path link = Files.createDirectories(folder.resolve("to/alpha")).resolve("package.toml");
        Files.createSymbolicLink(link, folder.resolve("unmounted/package.toml"));

        assertThat(run(recipe("alpha", ""), false, false)).containsExactly("alpha clean unwritten");
        assertThat(link).isSymbolicLink();
    }
}
