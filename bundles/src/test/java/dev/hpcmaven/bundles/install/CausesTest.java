package dev.hpcmaven.bundles.install;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.bundles.attestation.Provenance;
import dev.hpcmaven.bundles.attestation.SystemPackages;
import dev.hpcmaven.bundles.environment.Installed;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Inheritance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Locker;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.lock.Stack;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.StackFile;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stack is top, which needs middle, which needs zlib. */
class CausesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            require = ['zlib@1']                     | 12.2 | 2.36 | zlib's version changed from 2 to 1
            require = ['zlib+fast']                  | 12.2 | 2.36 | zlib's variants changed from ~fast to +fast
            override.zlib.patches = 'fix.patch'      | 12.2 | 2.36 | zlib's patch override:fix.patch is new
            override.middle.build.env.A = 'b'        | 12.2 | 2.36 | middle's build arguments, steps or exports changed
            override.top.depends = 'zlib'            | 12.2 | 2.36 | its dependency zlib@2~fast is new
            target = 'x86_64_v3'                     | 12.2 | 2.36 | the target x86_64 is now x86_64_v3
            format = 1                               | 12.3 | 2.36 | gcc 12.2 is now 12.3
            format = 1                               | 12.2 | 2.38 | glibc 2.36 is now glibc 2.38
            """)
    void theFirstCauseIsNamedOnce(String change, String gcc, String glibc, String reason) throws IOException {
        BuildGraph before = graph("", "12.2", "2.36");
        Provenance.Builder builder =
                new Provenance.Builder("0", BuildGraph.RULES, before.libc(), SystemPackages.of(before));
        Map<BundleIdentity, Provenance> history =
                before.built().stream().collect(toMap(before::identity, it -> Provenance.of(before, it, "", builder)));
        BuildGraph after = graph(change, gcc, glibc);
        Instance top = after.selection().roots().get(0);

        assertThat(new Causes(after, build -> Optional.ofNullable(history.get(build)))
                        .between(before.identity(before.selection().roots().get(0)), top))
                .extracting(cause -> cause.toldOf(top))
                .containsExactly(reason);
    }

    @Test
    void withoutProvenanceOnlyTheVersionCanBeCompared() throws IOException {
        BuildGraph graph = graph("", "12.2", "2.36");
        Instance zlib = graph.selection().named("zlib").get(0);

        assertThat(new Causes(graph, any -> Optional.empty())
                        .between(new BundleIdentity("zlib", "1", "0".repeat(64)), zlib))
                .extracting(cause -> cause.toldOf(zlib))
                .containsExactly("its version changed from 1 to 2");
    }

    private BuildGraph graph(String change, String gcc, String glibc) throws IOException {
        for (Map.Entry<String, String> each : Map.of(
                        "top",
                        "depends = 'middle'",
                        "middle",
                        "depends = 'zlib'",
                        "zlib",
                        "variants.fast.default = false")
                .entrySet()) {
            AtomicFiles.writeString(
                    folder.resolve("packages/" + each.getKey() + "/package.toml"),
                    "name = '" + each.getKey()
                            + "'\nversions = { 1 = {}, 2 = {} }\nbuild = { system = 'script', steps = [] }\n"
                            + each.getValue());
        }
        Files.writeString(folder.resolve("fix.patch"), "");
        Stack stack = Stack.open(
                StackFile.parse(folder, "specs = ['top']\n" + change), Lock.EMPTY, Set.of(), Inheritance.Source.NONE);
        Selection assumed = new LockedStack(stack, Locker.lock(stack, Lock.EMPTY, Set.of(), Installed.NO_SOURCES))
                .select(Platform.X86_64, new TreeSet<>());
        Spec found = Spec.parse("gcc@=" + gcc);
        return BuildGraph.published(
                assumed.with(Map.of("gcc", found)),
                "glibc " + glibc,
                Map.of("gcc", new External(found, Path.of("/usr"), new TreeMap<>(), "", List.of(), new TreeMap<>())),
                Map.of());
    }
}
