package dev.hpcmaven.lockfile.descriptor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.Project;
import dev.hpcmaven.lockfile.lock.Inheritance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Locker;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.lockfile.lock.Rebuilds;
import dev.hpcmaven.lockfile.spec.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlayTest {
    private Project project;

    @BeforeEach
    void describe(@TempDir Path folder) {
        project = new Project(folder)
                .add(
                        "lib",
                        "1",
                        "source.urls = 'file:lib-{{version}}.tgz'",
                        "patches = 'fix.patch'",
                        "variants.x.default = false",
                        "build = { system = 'make', args = 'A=1', env.E = { value = 'own', when = '~x' } }",
                        "module = { help = 'Own', paths.PATH = '{{prefix}}/own' }")
                .add("app", "1", "depends = ['lib']")
                .add("other", "1")
                .write("packages/lib/fix.patch", "the descriptor's")
                .write("fix.patch", "the site's");
    }

    @Test
    void givesTheSameBuildAsEditingTheDescriptor() {
        project.solve(
                "specs = ['app']",
                "platforms = 'x86_64'",
                "[override.lib]",
                "patches = [{ file = 'fix.patch', strip = 0 }]",
                "depends = 'other'",
                "build = { args = 'B=2', env.E = 'site', after.install = [{ shell = 'true' }] }");
        Node overridden = project.lock().node("lib");
        assertThat(overridden.inputs())
                .extracting(it -> it.pin().name())
                .containsExactly("file:packages/lib/lib-1.tgz", "fix.patch", "override:fix.patch");

        project.write("packages/lib/site.patch", "the site's")
                .add(
                        "lib",
                        "1",
                        "source.urls = 'file:lib-{{version}}.tgz'",
                        "variants.x.default = false",
                        "depends = 'other'",
                        "patches = ['fix.patch', { file = 'site.patch', strip = 0 }]",
                        "build = { system = 'make', args = ['A=1', 'B=2'], env.E = ['own', 'site'], after.install = [{ shell = 'true' }] }")
                .solve("specs = ['app']");

        assertThat(project.lock().node("lib").hash()).isEqualTo(overridden.hash());
    }

    @Test
    void anAddedVersionTakesTheDescriptorsUrlsOrPathsFromTheStack() {
        project.solve(
                "specs = ['lib@2']",
                "separate = ['lib@3']",
                "platforms = 'x86_64'",
                "[override.lib.versions]",
                "2 = {}",
                "3.urls = 'file:sources/three.tgz'");

        assertThat(project.shelf.asked).containsExactly("file:packages/lib/lib-2.tgz", "file:sources/three.tgz");
    }

    @Test
    void moduleSettingsAreAddedAndRebuildNothing() {
        project.solve("specs = ['app']");
        project.stack(
                "specs = ['app']",
                "override.lib.module = { help = 'Site', paths.PATH = '/site' }",
                "override.gcc.module.env.A = 'b'");

        assertThat(project.relock()).isEmpty();
        Catalogue catalogue = project.open().catalogue();
        Descriptor.ModuleSettings module = catalogue.find("lib").orElseThrow().module();
        assertThat(module.help()).isEqualTo("Site");
        assertThat(module.paths())
                .extracting(it -> it.value().value().source())
                .containsExactly("{{prefix}}/own", "/site");
        assertThat(catalogue.external("gcc", new Location("", 0, "")).module().env())
                .hasSize(1);
        assertThat(catalogue.overrides("lib"))
                .containsExactly(
                        "stack.toml:2: override.lib.module.help = \"Site\"",
                        "stack.toml:2: override.lib.module.paths.PATH += \"/site\"");
    }

    @Test
    void anEditedPatchMakesTheLockStale() {
        project.solve("specs = ['app', 'other']", "override.lib.patches = 'fix.patch'");
        Lock before = project.lock();
        project.write("fix.patch", "edited");

        assertThat(Project.refusal(() -> LockedStack.open(project.folder, project.parents)))
                .contains("out of date", "~ lib: patch");
        project.relock();
        assertThat(Rebuilds.between(before, project.lock(), Platform.X86_64))
                .containsExactly("2 of 3 packages need a new build (linux-x86_64, no profile)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            override.lbi.patches = []            | stack.toml:2: override.lbi: unknown package "lbi". Did you mean "lib"?
            override.lib.patchs = []             | stack.toml:2: override.lib.patchs: unknown key "patchs". Did you mean "patches"?
            override.lib.build.arsg = []         | stack.toml:2: override.lib.build.arsg: unknown key "arsg"
            override.lib.build = 3               | stack.toml:2: override.lib.build: expected a table
            override.lib.patches = 'none.patch'  | stack.toml:2: override.lib.patches: there is no file
            override.lib.patches = '../x.patch'  | stack.toml:2: override.lib.patches: expected a relative path
            override.lib.build.args = '{{oops}}' | stack.toml:2: override.lib.build.args: unknown look-up
            override.other.versions.2.tga = 'x'  | stack.toml:2: override.other.versions.2.tga: unknown key
            """)
    void aMistakeIsReportedAtItsLineOfTheStackFile(String line, String message) {
        assertThat(project.refusal("specs = ['app']", line)).contains(message);
    }

    @Test
    void onlyWhatAnOverrideAddsToAnExtendedStackCanBeUpdated(@TempDir Path elsewhere) throws IOException {
        project.solve("specs = ['lib']", "override.lib.patches = 'fix.patch'");
        String stackFile = Files.readString(project.folder.resolve("stack.toml"));
        StoredDescriptor stored = new StoredDescriptor(
                "lib",
                "packages/lib",
                project.open().catalogue().text("lib").orElseThrow(),
                Map.of(
                        "fix.patch",
                        DigestUtils.sha256Hex("the descriptor's"),
                        "override:fix.patch",
                        DigestUtils.sha256Hex("the site's")),
                List.of(new StoredDescriptor.Overrider("org.site:base:1", stackFile)));
        Project child = new Project(elsewhere).write("fix.patch", "the group's");
        child.parents = (stack, pin) -> new Inheritance(
                new Lock.Parent(stack, "F00D", new TreeMap<>(Map.of("1-x", "ab".repeat(32)))),
                "org.site",
                project.lock(),
                Set.of(new TreeSet<>()),
                List.of(stackFile),
                List.of(stored));

        child.solve(
                "specs = ['lib']",
                "separate = ['lib@2']",
                "extends = ['org.site:base:1']",
                "override.lib = { versions.2 = {}, patches = [{ file = 'fix.patch', when = '@2' }] }");

        assertThat(child.lock().node("lib").hash())
                .isEqualTo(project.lock().node("lib").hash());
        assertThat(child.lock().node("lib/2").inputs().stream()
                        .skip(1)
                        .map(it -> it.pin().sha256()))
                .isEqualTo(Stream.of("the descriptor's", "the site's", "the group's")
                        .map(DigestUtils::sha256Hex)
                        .toList());
        assertThat(child.open().catalogue().overrides("lib").get(0)).startsWith("(org.site:base:1) stack.toml:2: ");
        child.shelf.asked.clear();
        child.relock(Locker.ALL);
        assertThat(child.shelf.asked).containsExactly("file:packages/lib/lib-2.tgz");
    }
}
