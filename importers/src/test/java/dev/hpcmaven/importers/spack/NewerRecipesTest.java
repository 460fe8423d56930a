package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.ImportOptions;
import dev.hpcmaven.importers.ImportReport;
import dev.hpcmaven.importers.Importer;
import dev.hpcmaven.importers.internal.Update;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A second import into the same folder. */
class NewerRecipesTest extends Recipes {
    private static final String OLD = "patch('fix.patch')\ndef configure_args(self):\n    return ['--old']\n";
    private static final String NEWER = "version('3.0', sha256='" + SHA256 + "')\n" + OLD;

    private Path descriptor;

    private ImportReport again(String recipe, String patch) throws IOException {
        Path file = save("demo", "Demo(AutotoolsPackage)", recipe);
        Files.writeString(file.resolveSibling("fix.patch"), patch);
        return Importer.run(List.of(new SpackFormat()), new ImportOptions(file, folder.resolve("out"), false, false));
    }

    private String edit(String from, String to) throws IOException {
        return Files.readString(
                Files.writeString(descriptor, Files.readString(descriptor).replace(from, to)));
    }

    @BeforeEach
    void importTheOldOne() throws IOException {
        again(OLD, "one");
        descriptor = folder.resolve("out/demo/package.toml");
    }

    @Test
    void whatNobodyHasEditedIsUpdatedAndTheChangeIsShown() throws IOException {
        assertThat(again(NEWER, "two").summary())
                .containsSequence("demo: updated", "  + \"3.0\" = { sha256 = \"" + SHA256 + "\" }");
        assertThat(descriptor).content().contains("\"3.0\"");
        assertThat(descriptor.resolveSibling("fix.patch")).hasContent("two");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void anEditIsKept(String lineEnd) throws IOException {
        edit("--old", "--mine");
        edit("\n", lineEnd);

        assertThat(again(NEWER, "one").summary()).contains("demo: updated, and your edits are kept");
        assertThat(Built.of(folder.resolve("out"), "demo@3.0").args()).containsExactly("--mine");
        assertThat(again(NEWER, "one").recipes().get(0).update().result()).isEqualTo(Update.Result.EDITED);
    }

    @Test
    void anEditOfWhatChangedLeavesThePackageAsItWas() throws IOException {
        String mine = edit("--old", "--mine");

        assertThat(again(NEWER.replace("--old", "--new"), "two").summary())
                .contains("demo: left alone, because you have edited what has changed");
        assertThat(descriptor).hasContent(mine);
        assertThat(descriptor.resolveSibling("fix.patch")).hasContent("one");
        assertThat(folder.resolve("out/.imported/demo/package.toml.new"))
                .content()
                .contains("--new");
    }

    @Test
    void anEditedPatchIsNotReplaced() throws IOException {
        Path patch = Files.writeString(descriptor.resolveSibling("fix.patch"), "mine");

        assertThat(again(NEWER, "two").recipes().get(0).written()).isFalse();
        assertThat(patch).hasContent("mine");
        assertThat(again(NEWER, "one").recipes().get(0).written()).isTrue();
        assertThat(patch).hasContent("mine");
    }

    @Test
    void aDescriptorWithoutItsOriginalIsLeftAlone() throws IOException {
        Files.delete(folder.resolve("out/.imported/demo/package.toml"));

        assertThat(again(NEWER, "one").recipes().get(0).written()).isFalse();
        assertThat(descriptor).content().doesNotContain("\"3.0\"");
    }
}
