package dev.hpcmaven.importers.environment.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.hpcmaven.importers.ImportOptions;
import dev.hpcmaven.importers.easybuild.EasyBuildFormat;
import dev.hpcmaven.importers.spack.SpackFormat;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.solver.Earlier;
import dev.hpcmaven.lockfile.solver.Solver;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.stack.Request;
import dev.hpcmaven.lockfile.stack.SiteFile;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentImportTest {
    private static final String DIGEST = "ab".repeat(32);

    @TempDir
    Path folder;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }

    private String read(String file) throws IOException {
        return Files.readString(folder.resolve(file));
    }

    private void recipe(String name, String body) throws IOException {
        write(
                "builtin/packages/" + name + "/package.py",
                """
                from spack.package import *
                class %s(CMakePackage):
                    url = "https://example.org/x-1.1.tar.gz"
                    version("1.10", sha256="%2$s")
                    version("1.1", sha256="%2$s")
                """.formatted(name.toUpperCase(Locale.ROOT), DIGEST) + body.indent(4));
    }

    @BeforeEach
    void recipes() throws IOException {
        write("builtin/repo.yaml", "repo:\n  namespace: builtin\n");
        write("site/repo.yaml", "repo:\n  namespace: 'ours'\n");
        recipe("app", "variant('fast', default=False)\ndepends_on('lib')\ndepends_on('blas')");
        recipe("lib", "variant('fast', default=False)");
        recipe("openblas", "provides('blas')");
        recipe("blis", "provides('blas')");
        recipe("odd", "def cmake_args(self):\n    return [open('/etc/x').read()]");
        recipe("user", "depends_on('odd')");
    }

    private static Catalogue catalogue(StackFile file) {
        return new Catalogue(file.folder(), file.packageFolders(), Map.of());
    }

    private String convert(String name, String text) throws IOException {
        write("env/" + name, text);
        List<Path> recipes = List.of(folder.resolve("site"), folder.resolve("builtin"));
        ImportOptions options =
                new ImportOptions(folder.resolve("env/" + name), folder.resolve("packages"), false, false, recipes);
        StringBuffer shown = new StringBuffer();
        new EnvironmentImport(folder, Platform.X86_64, "g:a:1", "template", EnvironmentImportTest::catalogue, any -> {})
                .run(
                        options,
                        new SpackFormat(recipes),
                        new EasyBuildFormat("", recipes),
                        line -> shown.append(line + "\n"));
        return shown.toString();
    }

    private String spack(String body) throws IOException {
        return convert("spack.yaml", "spack:\n" + body.indent(2));
    }

    /** What the written stack builds, for its specs together and then for each separate one. */
    private List<String> graphs() {
        StackFile file = StackFile.read(folder);
        Request request = file.requests().get(0);
        return Stream.concat(
                        Stream.of(request).filter(it -> !it.specs().isEmpty()),
                        request.separate().stream().map(request::alone))
                .map(each ->
                        Instance.closure(Solver.solve(catalogue(file), each, Earlier.NOTHING), Instance::needs).stream()
                                .filter(it -> !it.isExternal())
                                .map(it -> it.spec().concrete().replaceAll(" (build_type=Release|%\\S+)", ""))
                                .sorted()
                                .collect(Collectors.joining(", ")))
                .toList();
    }

    private List<JsonElement> reported(String key) throws IOException {
        return JsonParser.parseString(read("packages/import.json"))
                .getAsJsonObject()
                .getAsJsonArray(key)
                .asList();
    }

    @Test
    void preferencesStaySoftAndRequirementsHold() throws IOException {
        assertThat(spack("""
                specs: [app~fast]
                packages:
                  all:
                    variants: +fast
                    target: [x86_64_v3]
                    providers: {blas: [blis, openblas], c: [gcc@12]}
                  lib: {version: [1.1]}
                  blis: {require: "@1.10 build_system=cmake"}
                """)).contains("1 of 1 specs are ready.").doesNotContain("Settings");

        assertThat(graphs()).containsExactly("app@1.10~fast, blis@1.10, lib@1.1+fast");
        assertThat(read("stack.toml")).contains("target = \"x86_64_v3\"", "compiler = \"gcc@12\"");
    }

    @Test
    void definitionsAndMatricesAreExpanded() throws IOException {
        spack("""
                concretizer: {unify: false}
                definitions:
                - apps: [app ^lib@1.1]
                - blas: [openblas]
                - {blas: [blis], when: platform == 'linux'}
                - {blas: [accelerate], when: platform == 'darwin'}
                specs:
                - matrix: [[$apps], [$^blas], [+fast, ~fast]]
                  exclude: [+fast ^blis]
                - group: tuned
                  specs: [lib]
                  override: {packages: {all: {prefer: [+fast +other]}}}
                """);

        assertThat(graphs())
                .containsExactly(
                        "app@1.10+fast, lib@1.1~fast, openblas@1.10",
                        "app@1.10~fast, lib@1.1~fast, openblas@1.10",
                        "app@1.10~fast, blis@1.10, lib@1.1~fast",
                        "lib@1.10+fast");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            app ^[virtuals=blas] blis      | app@1.10~fast, blis@1.10, lib@1.10~fast
            app++fast                      | app@1.10+fast, lib@1.10+fast, openblas@1.10
            builtin.lib %gcc@12 +fast      | lib@1.10+fast
            lib@=1.1 %c,cxx=gcc            | lib@1.1~fast
            app %blis arch=linux-el9-zen2  | app@1.10~fast, blis@1.10, lib@1.10~fast
            """)
    void specsTakeSpacksSyntax(String spec, String graph) throws IOException {
        spack("specs: ['" + spec + "']");

        assertThat(graphs()).containsExactly(graph);
    }

    @Test
    void whatAPackageOfTheMachineWouldBeBuiltWithIsLeftOut() throws IOException {
        assertThat(spack("specs: [lib, 'cmake ^lib']")).contains("2 of 2 specs are ready.", "comes from the machine");
    }

    @Test
    void aVariantIsPassedOnWithinItsOwnSpecOnly() throws IOException {
        spack("specs: [app++fast, lib]\nconcretizer: {unify: false}");

        assertThat(graphs()).containsExactly("app@1.10+fast, lib@1.10+fast, openblas@1.10", "lib@1.10~fast");
    }

    @Test
    void theReportNamesWhatStandsInTheWayAndTheRestStillLocks() throws IOException {
        String summary =
                spack("specs: [lib, user, odd, absent+fast, lib build_system=autotools, lib+slow, lib/abcdef]");

        assertThat(summary).containsSubsequence("1 of 7 specs are ready.", "3  lib", "2  odd", "1  absent");
        assertThat(reported("specs").get(1).toString())
                .contains("\"spec\":\"user\",\"ready\":false,\"blockers\":[\"odd\"]");
        assertThat(reported("specs").get(4).toString()).contains("another build system");
        assertThat(graphs()).containsExactly("lib@1.10~fast, odd@1.10, user@1.10");
        assertThat(read("stack.toml")).contains("# \"absent+fast\"");
    }

    @Test
    void eachSettingThatIsDroppedIsListedWithItsLine() throws IOException {
        spack("""
                specs: [lib cflags=-O3]
                config: {build_jobs: 4}
                include: [https://example.org/packages.yaml, {path: more.yaml, when: hostname == 'a'}]
                packages:
                  all: {target: [zen2]}
                  lib: {require: [{spec: +fast, when: '%gcc'}]}
                  unused: {variants: +x}
                """);

        assertThat(reported("settings"))
                .extracting(it -> it.getAsJsonObject().get("line").getAsInt())
                .containsExactly(2, 3, 4, 4, 7, 8);
        assertThat(read("stack.toml")).contains("zen2");
    }

    @Test
    void includesLieBelowTheEnvironmentAndMayFormACircle() throws IOException {
        write("env/first.yaml", "include: [more]\npackages: {app: {variants: +fast}, lib: {version: [1.10]}}");
        write(
                "env/more/packages.yaml",
                "include: [../first.yaml]\npackages: {app: {variants: ~fast, version: [1.1]}, lib: {variants: +fast}}");

        spack("include: [$env/first.yaml]\nspecs: [app]\npackages:\n  lib:: {version: [1.1]}");

        assertThat(graphs()).containsExactly("app@1.1+fast, lib@1.1~fast, openblas@1.10");
    }

    @Test
    void externalsAndCompilersAreSuggestedForTheSite() throws IOException {
        spack("""
                specs: [app]
                packages:
                  lib:
                    buildable: false
                    externals: [{spec: lib@1.4 +fast, prefix: '/opt/my "lib"'}]
                  llvm:
                    externals:
                    - {spec: llvm@15, modules: [llvm/15], extra_attributes: {compilers: {c: /opt/llvm/bin/clang}}}
                compilers:
                - compiler: {spec: gcc@=12.2.0, paths: {cc: /opt/gcc/bin/gcc, fc: null}, flags: {}, modules: []}
                """);

        assertThat(graphs()).containsExactly("app@1.10~fast, openblas@1.10");
        assertThat(SiteFile.read(folder.resolve("site.toml")).externals())
                .extracting(it -> it.spec() + " " + it.prefix().orElse(null) + " " + it.modules() + it.commands())
                .containsExactly(
                        "lib@1.4 /opt/my \"lib\" []{}",
                        "clang@15 null [llvm/15]{cc=/opt/llvm/bin/clang}",
                        "gcc@=12.2.0 /opt/gcc []{cc=/opt/gcc/bin/gcc}");
    }

    @Test
    void aLockKeepsEachSpecsVersionsVariantsAndProviders() throws IOException {
        write("env/spack.lock", """
                {"_meta": {"lockfile-version": 6},
                 "roots": [{"hash": "a", "spec": "app"}, {"hash": "b", "spec": "lib+fast"}],
                 "concrete_specs": {
                  "a": {"name": "app", "version": "1.1", "arch": {"target": {"name": "x86_64_v2"}},
                        "parameters": {"fast": true, "ipo": false, "generator": "make", "build_system": "cmake", "cflags": []},
                        "dependencies": [{"name": "lib", "hash": "c"},
                                         {"name": "blis", "hash": "d", "parameters": {"virtuals": ["blas"]}}]},
                  "b": {"name": "lib", "version": "1.10", "parameters": {"fast": true}},
                  "c": {"name": "lib", "version": "1.1", "parameters": {"fast": false}},
                  "d": {"name": "blis", "version": "1.1", "parameters": {"build_type": "Debug"}}}}
                """);

        assertThat(spack("concretizer: {unify: false}\nspecs: [app, lib +fast]"))
                .doesNotContain("Settings");

        assertThat(graphs()).containsExactly("app@1.1+fast, blis@1.1 build_type=Debug, lib@1.1~fast", "lib@1.10+fast");
    }

    @Test
    void aSitesRecipeWinsAndSubclassesTheBuiltInOne() throws IOException {
        write("site/packages/lib/package.py", """
                from spack.package import *
                from spack_repo.builtin.packages.lib.package import LIB as Builtin
                class Lib(Builtin):
                    version("2.0", sha256="%s")
                """.formatted(DIGEST));

        assertThat(spack("specs: [app ^lib+fast]")).contains("1 of 1");

        assertThat(graphs()).containsExactly("app@1.10~fast, lib@2.0+fast, openblas@1.10");
    }

    @Test
    void theMachineSuppliesMpi() throws IOException {
        recipe("openmpi", "provides('mpi')");
        recipe("parallel", "depends_on('mpi')");

        spack("specs: [parallel]");

        assertThat(graphs()).containsExactly("parallel@1.10");
    }

    @Test
    void anEasystackAsksForExactlyItsEasyconfigs() throws IOException {
        String config = """
                easyblock = 'ConfigureMake'
                name = '%s'
                version = '%s'
                toolchain = {'name': 'GCCcore', 'version': '%s'}
                source_urls = ['https://example.org']
                sources = [SOURCE_TAR_GZ]
                %s
                """;
        write(
                "builtin/w/Wave-Let/Wave-Let-1-GCCcore-12.eb",
                config.formatted("Wave-Let", "1", "12", "dependencies = [('dep', '1')]"));
        write(
                "builtin/w/Wave-Let/Wave-Let-1-GCCcore-13.eb",
                config.formatted("Wave-Let", "1", "13", "dependencies = [('dep', '2')]"));
        write("builtin/d/dep/dep-1-GCCcore-12.eb", config.formatted("dep", "1", "12", ""));
        write("site/dep-2-GCCcore-13.eb", config.formatted("dep", "2", "13", ""));

        assertThat(convert("stack.yml", """
                        easyconfigs:
                        - Wave-Let-1-GCCcore-12.eb
                        - Wave-Let-1-GCCcore-13:
                            options: {from-pr: 12}
                        - Other-1.eb
                        """))
                .contains("2 of 3 specs are ready.", "stack.yml:4:", "from-pr", "Other-1.eb: No folder");

        assertThat(graphs()).containsExactly("dep@1, wave-let@1", "dep@2, wave-let@1");
    }

    @Test
    void aStackFileOfTheUsersIsLeftAlone() throws IOException {
        write("stack.toml", "specs = ['mine']");

        assertThat(spack("specs: [app]")).contains("stack.toml: left alone", "packages/.imported/stack.toml.new");
        assertThat(read("stack.toml")).isEqualTo("specs = ['mine']");
        assertThat(read("packages/.imported/stack.toml.new")).contains("\"app\"");
    }

    @Test
    void aNewerEnvironmentKeepsTheEditsOfItsStackFile() throws IOException {
        write("stack.toml", "template");
        spack("specs: [lib]");
        write("stack.toml", "# mine\n" + read("stack.toml"));

        assertThat(spack("specs: [app]")).contains("stack.toml: updated, and your edits are kept", "- \"lib\",");
        assertThat(read("stack.toml")).startsWith("# mine\n").contains("\"app\"");
    }

    @Test
    void aFileFromWindowsGivesTheSameStack() throws IOException {
        spack("specs:\n- lib+fast # größer");

        assertThat(convert("spack.yaml", "\uFEFFspack:\r\n  specs:\r\n  - lib+fast # größer\r\n"))
                .contains("stack.toml: unchanged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            specs: [%gcc]                      | spack.yaml:2: not valid YAML
            specs: [$apps]                     | no definition before it is named "apps"
            specs: [{lib@1: +fast}]            | put it in quotes
            specs: &a [*a]                     | limit of 50 levels
            {specs: [lib], specs: [app]}       | given twice
            {specs: [lib], packages: [lib]}    | expected keys with values
            packages: {lib: 'variants:\u00a0+x'} | a plain space after each colon
            {definitions: [a: &a [a,b,c,d,e,f,g,h]], specs: [matrix: [*a,*a,*a,*a,*a]]} | limit of 20000 specs
            """)
    void badInputIsRefusedBeforeAnythingIsWritten(String body, String message) {
        assertThatThrownBy(() -> spack(body)).isInstanceOf(StackException.class).hasMessageContaining(message);
        assertThat(folder.resolve("packages")).doesNotExist();
    }
}
