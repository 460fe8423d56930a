package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Imported;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the most needed recipes do, each in a recipe of its own. */
class ConstructsTest extends Recipes {
    private Built built(String spec) throws IOException {
        return Built.of(folder.resolve("out"), spec);
    }

    private void configure(String directives, String body, Imported.Status expected) throws IOException {
        convert("AutotoolsPackage", directives + "\ndef configure_args(self):\n" + body.indent(4), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            re.sub(r'(\\d)\\.', r'\\1_', str(self.version)) => 2_1
            re.split('[.]', '1.22.3')[1] + re.search(r'b(c)?', 'ab').group() => 22b
            str(re.match('b', 'ab')) + ''.join(re.findall(r'(\\w)=', 'a=1 b=2')) => Noneab
            str(pathlib.Path(self.prefix.lib, 'x').parent / 'y') => ${demo.prefix}/lib/y
            os.path.splitext('a.b/c.tar.gz')[0] + str(os.path.isabs(self.prefix)) => a.b/c.tarTrue
            shlex.quote('a b') + str.upper('c') + str(type({}) is dict) => 'a b'CTrue
            ''.join(a + b for a, b in itertools.product('12', 'xy')) => 1x1y2x2y
            os.environ.get('SYS_TYPE', 'unset') + str('SLURM_JOBID' in env) => unsetFalse
            self.spec.target.vendor + str(len(self.spec.target.ancestors)) => generic0
            ' '.join(str(it) for it in Demo.versions) => 2.1 1.5
            """)
    void computesWhatSpackDoes(String expression, String expected) throws IOException {
        configure("", "import itertools, pathlib, re, shlex\nreturn [" + expression + "]", Imported.Status.CLEAN);

        assertThat(built("demo").args()).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            try:;  make('a');except ProcessError:;  make('b') => a command or file change in a try statement
            try:;  x = self.spec['zlib'];except KeyError:;  pass => a package that may be absent in a try statement
            try:;  raise ValueError();except ValueError:;  pass => an error in a try statement
            while True:;  pass => a loop of more than 200 rounds
            import re;re.match('(.*a){25}b', 'a' * 40) => a regular expression that takes so long
            make(os.environ.get('PATH')) => reading the environment
            install(self.package_dir + '/absent', 'x') => a missing file beside the recipe
            """)
    void whatCouldGoAnotherWayIsALeftover(String lines, String reason) throws IOException {
        configure("", lines.replace(';', '\n') + "\nreturn []", Imported.Status.PARTIAL);

        assertThat(built("demo").leftovers()).anyMatch(it -> it.contains(reason));
    }

    @Test
    void aHandlerThatNothingCanReachIsPassedOver() throws IOException {
        configure("", """
                try:
                    yield self.compiler.cxx17_flag
                except Exception:
                    yield "old"
                else:
                    yield "else"
                finally:
                    yield from ["last"]
                """, Imported.Status.CLEAN);

        assertThat(built("demo").args()).containsExactly("-std=c++17", "else", "last");
    }

    @Test
    void manyConditionalItemsAreJoinedByAList() throws IOException {
        configure("for n in range(20):\n    variant(f'p{n}', default=n == 3)", """
                parts = [f"p{n}" for n in range(20) if f"+p{n}" in self.spec]
                text = ",".join(parts)
                return ["--with=" + text] if text else ["--without"]
                """, Imported.Status.CLEAN);

        assertThat(built("demo+p17").args()).containsExactly("--with=p3,p17");
        assertThat(built("demo~p3").args()).containsExactly("--without");
    }

    @Test
    void aDefaultFollowsTheVersion() throws IOException {
        configure("""
                variant("std", default="20", values=("17", "20"), when="@2:")
                variant("std", default="17", values=("14", "17", "20"), when="@:1")
                """, "return [self.spec.variants['std'].value]", Imported.Status.CLEAN);

        assertThat(built("demo").args()).containsExactly("20");
        assertThat(built("demo@1.5").args()).containsExactly("17");
    }

    @Test
    void aFreeValueIsComputedWithWhereItIsTheDefault() throws IOException {
        configure("variant('size', default='100')", """
                size = int(self.spec.variants["size"].value)
                return [str(size * 2)]
                """, Imported.Status.PARTIAL);

        assertThat(built("demo").args()).containsExactly("200");
        assertThat(built("demo").leftovers()).isEmpty();
        assertThat(built("demo size=7").leftovers()).contains("it computes with the free value of a variant");
    }

    @Test
    void directDependenciesCanBeListed() throws IOException {
        save("base", "Base(AutotoolsPackage)", "");
        configure("""
                variant("x", default=False)
                depends_on("base", when="+x")
                depends_on("mpi")
                """, """
                names = [it.name for it in self.spec.dependencies(deptype="link")]
                return [str("base" in names)] + [self.spec[name].libs.link_flags for name in names]
                """, Imported.Status.CLEAN);

        assertThat(built("demo+x").args()).containsExactly("True", "-lbase", "-lmpi");
        assertThat(built("demo").args()).containsExactly("False", "-lmpi");
    }

    @Test
    void aFileBesideTheRecipeIsBrought() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("repo/demo")).resolve("make.inc"), "X = 1\n");

        assertThat(clean("MakefilePackage", """
                        def edit(self, spec, prefix):
                            copy(join_path(os.path.dirname(__file__), "make.inc"), "make.inc")
                        """))
                .contains(
                        "{ path = \".recipe\", urls = \"file:make.inc\", save_as = \"make.inc\" }",
                        "{ copy = \".recipe/make.inc\", to = \"make.inc\" }");
        assertThat(folder.resolve("out/demo/make.inc")).hasContent("X = 1");
    }

    @Test
    void anotherDigestBecomesAChecksum() throws IOException {
        assertThat(clean("AutotoolsPackage", "version('1.0', '" + "AB".repeat(16) + "')"))
                .contains("\"1.0\" = { checksum = \"" + "ab".repeat(16) + "\" }");
    }

    @Test
    void anArchiveOnFtpComesFromSpacksMirror() throws IOException {
        String digest = "ab".repeat(32);
        String source = "'ftp://example.org/demo-1.0.tar.bz2', sha256='" + digest + "'";

        assertThat(clean(
                        "AutotoolsPackage",
                        "version('1.0', url=" + source + ")\nresource(name='x', url=" + source + ")"))
                .containsSubsequence(
                        Collections.nCopies(2, "mirror://spack/_source-cache/archive/ab/" + digest + ".tar.bz2"))
                .doesNotContain("ftp:");
    }

    @Test
    void aFileOnFtpWithoutADigestIsALeftover() throws IOException {
        convert("AutotoolsPackage", "version('1.0', url='ftp://example.org/demo-1.0.tar.gz')", Imported.Status.PARTIAL);
    }

    @Test
    void aClassKnowsItsName() throws IOException {
        assertThat(clean("CMakePackage", "homepage = 'https://example.org/' + __qualname__.lower()"))
                .contains("homepage = \"https://example.org/demo\"");
    }

    @Test
    void aValueThatNoSpecCanNameIsLeftOut() throws IOException {
        assertThat(clean("CMakePackage", "variant('cxxstd', default='17', values=('14', '17', '17,', '20'))"))
                .contains("values = [\"14\", \"17\", \"20\"]");
        convert("CMakePackage", "variant('cxxstd', default='17,', values=('17,', '20'))", Imported.Status.PARTIAL);
    }

    @Test
    void aDependencysShortVersionTakesAnotherSeparator() throws IOException {
        save("other", "Other(CMakePackage)", "");
        clean("CMakePackage", """
                depends_on("other")
                def cmake_args(self):
                    short = self.spec["other"].version.up_to(2)
                    return [f"-DA={short.joined}", f"-DB={short.underscored}", f"-DC={short.dotted}"]
                """);

        assertThat(Built.of(folder.resolve("out"), "demo").args()).contains("-DA=21", "-DB=2_1", "-DC=2.1");
    }

    @Test
    void aQueryDoesNotChangeHeadersThatNeverReadIt() throws IOException {
        String headers = """
                @property
                def headers(self):
                    return find_headers(%s, self.prefix.include)
                """;
        String user = """
                depends_on("other")
                def cmake_args(self):
                    return ["-DFLAGS=" + self.spec["other:part"].headers.cpp_flags]
                """;
        save("other", "Other(CMakePackage)", headers.formatted("'other'"));
        assertThat(clean("CMakePackage", user)).contains("-DFLAGS=-I{{dep.other.includedir}}");

        save("other", "Other(CMakePackage)", headers.formatted("self.spec.last_query.extra_parameters"));
        convert("CMakePackage", user, Imported.Status.PARTIAL);
    }
}
