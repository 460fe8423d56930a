package dev.hpcmaven.importers.spack;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Imported;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.Truth;
import dev.hpcmaven.lockfile.spec.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpackFormatTest extends Recipes {
    @Test
    void aSourceThatIsNoArchiveKeepsItsName() throws IOException {
        assertThat(clean("Package", """
            version("3.0", url="https://example.org/get/demo-3.0.jar", sha256="%s", expand=False)
            def install(self, spec, prefix):
                if spec.satisfies("@3:"):
                    install(self.stage.archive_file, prefix.join("demo" + chr(46) + "jar"))
            """.formatted(SHA256)))
                .contains(
                        "save_as = \"demo-{{version}}.jar\"",
                        "copy = \"demo-{{version}}.jar\", to = \"{{prefix}}/demo.jar\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        url='https://example.org/m.tgz', placement='m'                          | path = "m", urls = "https://example.org/m.tgz" }
        url='https://example.org/m.tgz', destination='third'                    | path = "third", keep_top = true, urls = "https://example.org/m.tgz" }
        url='https://example.org/m.c', expand=False, placement='m'              | path = "m", save_as = "m.c", urls = "https://example.org/m.c" }
        url='https://example.org/m?7', expand=False, placement={'m?7': 'm.c'}   | path = ".", save_as = "m.c", urls = "https://example.org/m?7" }
        git='https://example.org/mesh.git', tag='v1', destination='third'       | path = "third/mesh", git = "https://example.org/mesh.git", tag = "v1" }
        """)
    void aResourceLandsWhereSpackPutsIt(String arguments, String entry) throws IOException {
        assertThat(clean("CMakePackage", "resource(name='m', " + arguments + ")"))
                .contains(entry);
    }

    @Test
    void testsBecomeConditionsAndLookUps() throws IOException {
        assertThat(clean("CMakePackage", """
                variant("mpi", default=False)
                variant("std", default="17", values=("14", "17"))
                depends_on("pkgconfig", type="build")
                with when("+mpi"):
                    depends_on("mpi@3:")
                def cmake_args(self):
                    args = [self.define_from_variant("USE_MPI", "mpi"), self.define_from_variant("STD")]
                    if "+mpi" in self.spec and not self.spec.satisfies("%clang"):
                        args += [f"-DCC={self.spec['mpi'].mpicc}"]
                    elif self.version >= Version("2"):
                        args.append("-DSERIAL=%s" % self.version.up_to(1))
                    return args
                """))
                .contains(
                        "# Copyright the authors of this test.",
                        "https://example.org/{{version}}/demo-{{version}}.tar.gz",
                        "{ spec = \"pkg-config\", type = \"build\" }",
                        "{ spec = \"mpi@3:\", when = \"+mpi\" }",
                        "\"-DUSE_MPI:BOOL={{variant.mpi.on_off}}\"",
                        "\"-DSTD:STRING={{variant.std}}\"",
                        "{ value = \"-DCC={{dep.mpi.mpicc}}\", when = \"+mpi\", unless = \"%clang\" }",
                        "-DSERIAL={{version.major}}\", when = \"@2.1:\"");
    }

    @Test
    void whatTheAutotoolsBaseClassDoesComesAcross() throws IOException {
        assertThat(clean("AutotoolsPackage", """
                build_directory = "out"
                variant("x", default=True)
                for tool in ("autoconf", "automake", "libtool"):
                    depends_on(tool, type="build", when="@2:")
                def configure_args(self):
                    return self.enable_or_disable("x")
                def flag_handler(self, name, flags):
                    if name == "cflags":
                        flags.append("-fcommon")
                    return (flags, None, None)
                @when("@:1")
                def install(self, spec, prefix):
                    install_tree("bin", prefix.bin)
                """))
                .contains(
                        "objects = \"out\"",
                        "--{{variant.x.enable}}-x",
                        "cflags = \"-fcommon\"",
                        "test -e configure || autoreconf",
                        "[build.instead]\ninstall = [{ copy = \"bin\", to = \"{{prefix}}/bin\", when = \"@:1\" }]",
                        "{{prefix}}/**/*.la");
    }

    @Test
    void aMakefilePackageBecomesItsSteps() throws IOException {
        assertThat(clean("MakefilePackage", """
                def edit(self, spec, prefix):
                    env["MODE"] = "fast"
                    FileFilter("Makefile").filter(r"^(CC)\\s*=[^[]{,9}", r"\\1 = $(X) " + spack_cc)
                def install(self, spec, prefix):
                    with working_dir("src"):
                        mkdirp(prefix.bin)
                        install("demo", prefix.bin)
                """))
                .containsSubsequence(
                        "regex = '^(CC)\\s*=[^\\[]{0,9}', to = '$1 = \\$(X) {{cc}}'",
                        "{ run = [\"make\"], parallel = true }",
                        "{ mkdir = \"{{prefix}}/bin\" }",
                        "{ copy = \"src/demo\", to = \"{{prefix}}/bin\" }",
                        "MODE = \"fast\"");
    }

    @Test
    void aBuilderClassAndTheGpuMixinAreFollowed() throws IOException {
        save("demo", "Demo(CMakePackage, AutotoolsPackage, CudaPackage)", """
                build_system(conditional("cmake", when="@2:"), conditional("autotools", when="@:1"), default="cmake")
                depends_on("c", type="build")
                depends_on("fortran", type="build")
                for arch in CudaPackage.cuda_arch_values:
                    depends_on(f"low cuda_arch={arch}", when=f"+cuda cuda_arch={arch}")
                """);
        Path file = Files.writeString(folder.resolve("repo/demo/package.py"), """
                class CMakeBuilder(CMakeBuilder):
                    def cmake_args(self):
                        return [self.define("ARCHS", self.spec.variants["cuda_arch"].value)]
                """, StandardOpenOption.APPEND);
        run(file);

        assertThat(folder.resolve("out/demo/package.toml"))
                .content()
                .contains(
                        "gpu = [\"cuda\"]",
                        "languages = [\"c\", \"fortran\"]",
                        "{ spec = \"low cuda_arch={{variant.cuda_arch}}\", when = \"+cuda\" }",
                        "{ value = \"-DARCHS:STRING={{variant.cuda_arch.list}}\", when = \"+cuda build_system=cmake\" }");
    }

    @Test
    void aLeftoverHasItsLineAndNarrowestConditionAndNothingIsRun() throws IOException {
        Path witness = folder.resolve("witness");

        assertThat(convert("CMakePackage", """
                variant("odd", default=False)
                def cmake_args(self):
                    if self.spec.satisfies("@2: +odd"):
                        os.system("touch %s")
                    if self.spec.satisfies("@:1 +odd"):
                        raise InstallError("too old")
                    return ["-DKEPT=1"]
                """.formatted(witness), Imported.Status.PARTIAL))
                .contains(
                        "line = 11, reason = \"os.system is not supported\", when = \"@2: +odd\"",
                        "{ spec = \"@:1 +odd\", message = \"too old\" }",
                        "\"-DKEPT=1\"");
        assertThat(witness).doesNotExist();
    }

    @Test
    void aBuildThatPassesALimitKeepsItsDirectives() throws IOException {
        assertThat(convert("Package", """
                depends_on("zlib")
                def install(self, spec, prefix):
                    self.install(spec, prefix)
                """, Imported.Status.PARTIAL)).contains("limit", "\"zlib\"");
    }

    @Test
    void aRecipeThatOnlyDocumentsAVirtualPackageGivesWayToAProvider() throws IOException {
        save("blas", "Blas(Package)", "virtual = True");
        save("openblas", "Openblas(CMakePackage)", "provides('blas')");

        assertThat(run(save("demo", "Demo(CMakePackage)", "depends_on('blas')")).recipes())
                .extracting(Imported::name)
                .containsExactlyInAnyOrder("demo", "openblas");
    }

    @Test
    void dependenciesAreFoundUnderTheNewApisFolderNames() throws IOException {
        save("_7_up", "_7Up(CMakePackage)", "patch('fix.patch')");
        Files.writeString(folder.resolve("repo/_7_up/fix.patch"), "");

        assertThat(run(save("demo", "Demo(CMakePackage)", "depends_on('7-up')")).recipes())
                .extracting(Imported::name)
                .containsExactlyInAnyOrder("demo", "7-up");
        assertThat(folder.resolve("out/7-up/fix.patch")).exists();
    }

    @ParameterizedTest
    @CsvSource({
        "https://example.org/lz4-1.9.tar.gz, https://example.org/lz4-3.2.tar.gz",
        "https://example.org/lz4/archive/v1.9.1.zip, https://example.org/lz4/archive/v3.2.zip",
        "https://example.org/1.9/lz4-1.9-linux-x86_64.tgz, https://example.org/3.2/lz4-3.2-linux-x86_64.tgz",
        "https://example.org/1.9rc1/source.tar.bz2, https://example.org/3.2/source.tar.bz2"
    })
    void theVersionInAUrlIsReplaced(String example, String expected) {
        assertThat(Urls.substitute(example, "lz4", List.of(), Version.parse("3.2")))
                .isEqualTo(expected);
    }

    /** Each random test is checked against every build, by the descriptor's own rules for conditions. */
    @Test
    void exactlyOneEntryAppliesWhereTheRecipesTestHolds() throws IOException {
        Random random = new Random(7);
        List<String> atoms = List.of("+a", "~a", "+b", "~b", "c=x", "c=y", "@2:", "%gcc", "%clang");
        List<List<String>> tests = Stream.generate(() -> Stream.generate(() -> atoms.get(random.nextInt(atoms.size())))
                        .limit(5)
                        .toList())
                .limit(60)
                .toList();
        clean(
                "AutotoolsPackage",
                """
                variant("a", default=False)
                variant("b", default=False, when="+a")
                variant("c", default="x", values=("x", "y", "z"), when="@2:")
                def configure_args(self):
                    s, args = self.spec, []
                """
                        + IntStream.range(0, tests.size())
                                .mapToObj(i ->
                                        "    if ('%s' in s and '%s' not in s) or not ('%s' in s or '%s' in s or '%s' not in s):\n"
                                                        .formatted(tests.get(i).toArray())
                                                + "        args.append('" + i + "')\n")
                                .collect(joining())
                        + "    return args");
        Descriptor descriptor = new Catalogue(folder, List.of(Path.of("out")), Map.of())
                .find("demo")
                .orElseThrow();

        for (String version : List.of("@=1.5", "@=2.1 c=x", "@=2.1 c=y", "@=2.1 c=z")) {
            for (String switches : List.of(" ~a", " +a+b", " +a~b")) {
                for (String name : List.of("gcc", "clang", "cce")) {
                    Instance compiler = new Instance(
                            descriptor,
                            Instance.Kind.FOUND,
                            Spec.parse(name + "@=1"),
                            Target.X86_64,
                            Optional.empty(),
                            List.of());
                    Instance build = new Instance(
                            descriptor,
                            Instance.Kind.BUILT,
                            Spec.parse("demo" + version + switches),
                            Target.X86_64,
                            Optional.of(compiler),
                            List.of());
                    List<String> expected = IntStream.range(0, tests.size())
                            .filter(i -> {
                                List<Boolean> is = tests.get(i).stream()
                                        .map(it -> build.satisfies(Spec.parse(it)) == Truth.TRUE)
                                        .toList();
                                return (is.get(0) && !is.get(1)) || !(is.get(2) || is.get(3) || !is.get(4));
                            })
                            .mapToObj(String::valueOf)
                            .toList();
                    assertThat(build.select(descriptor.build().args()))
                            .map(Template::toString)
                            .as(build + " %%" + name)
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void aPackageThatIsLookedUpIsDependedOn() throws IOException {
        assertThat(clean("CMakePackage", """
                depends_on("low@1:", when="@:1")
                conflicts("target=armv8.4a:")
                def cmake_args(self):
                    folder = self.spec["low"].prefix.lib64
                    return ["-DLOW=" + (folder if os.path.isdir(folder) else self.spec["low"].prefix.lib)]
                """))
                .contains("{ spec = \"low\", when = \"@2.1:\" }", "-DLOW={{dep.low.libdir}}", "target=armv8.4a:");
    }

    @Test
    void warningsAreErrorsOnlyIfTheRecipeKeepsThat() throws IOException {
        assertThat(clean("CMakePackage", "")).contains("options = [\"no_werror\"]");
        assertThat(clean("CMakePackage", "keep_werror = 'all'")).doesNotContain("no_werror");
    }
}
