package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Imported;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchesTest extends Recipes {
    private String install(String body, Imported.Status expected) throws IOException {
        return convert(
                "Package",
                "variant('x', default=False)\ndef install(self, spec, prefix):\n" + body.indent(4),
                expected);
    }

    @Test
    void aTestIsMadeOnceForBothBranches() throws IOException {
        assertThat(install("""
                        if os.path.isfile("old"):
                            os.remove("old")
                            symlink("new", "old")
                        else:
                            touch("none")
                        """, Imported.Status.CLEAN))
                .containsSubsequence(
                        "{ find = \"old\", type = \"file\", capture = \"old\" }",
                        "{ remove = \"old\", if_found = \"old\" }",
                        "{ symlink = \"old\", to = \"new\", if_found = \"old\" }",
                        "{ run = [\"touch\", \"none\"], unless_found = \"old\" }");
    }

    @Test
    void aSearchIsNamedOnlyWhereItIsMade() throws IOException {
        assertThat(install("""
                        if not ("+x" in spec and os.path.exists("a")):
                            mkdirp("b")
                        """, Imported.Status.CLEAN))
                .contains(
                        "capture = \"a\", when = \"+x\"",
                        "{ mkdir = \"b\", unless_found = \"a\", when = \"+x\" }",
                        "{ mkdir = \"b\", when = \"~x\" }");
    }

    @Test
    void aLoopOverFilesRepeatsItsSteps() throws IOException {
        assertThat(install("""
                        import glob
                        with working_dir("src"):
                            for path in sorted(glob.glob("api/*.h")):
                                install(path, prefix.include.join(path))
                        for path in find(".", "*.mod"):
                            install(path, prefix.lib.join(os.path.basename(path)))
                        filter_file("a", "b", *(glob.glob("*.c") + glob.glob("*.f")))
                        install(glob.glob("*.jar")[0], prefix)
                        """, Imported.Status.CLEAN))
                .containsSubsequence(
                        "{ find = \"src/api/*.h\", capture = \"h_files\" }",
                        "{ copy = \"src/api/{{capture.h_files}}\", to = \"{{prefix}}/include/api/{{capture.h_files}}\", for_each = \"h_files\" }",
                        "{ copy = \"{{capture.mod_files}}\", to = \"{{prefix}}/lib/{{capture.mod_files.name}}\", for_each = \"mod_files\" }",
                        "{ filter = \"{{capture.c_files}}\", from = \"a\", to = \"b\", for_each = \"c_files\" }",
                        "{ filter = \"{{capture.f_files}}\", from = \"a\", to = \"b\", for_each = \"f_files\" }",
                        "{ copy = \"{{capture.jar_files}}\", to = \"{{prefix}}\" }");
    }

    @Test
    void anErrorAboutAMissingFileEndsTheBuild() throws IOException {
        assertThat(install("if not os.path.isdir('data'):\n    raise InstallError('no data')", Imported.Status.CLEAN))
                .contains("exit 1", "\"no data\"], unless_found = \"data\"")
                .doesNotContain("conflicts");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "make(*files)",
                "make(str(len(files)))",
                "make(files[1])",
                "force_remove(max(files))",
                "make(' '.join(files))",
                "make(*[f + '.o' for f in files])",
                "for f in files:;  touch(f);  break",
                "for f in files:;  last = f;touch(last)",
                "for f in files:;  for g in os.listdir('b'):;    touch(g)",
                "seen = False;for f in files:;  if os.path.isdir(f):;    seen = True;if seen:;  touch('x')",
                "for f in find('.', 'a'):;  touch(os.path.dirname(f))"
            })
    void whatStepsCannotSayOfTheMatchesIsALeftover(String lines) throws IOException {
        assertThat(install("files = os.listdir('a')\n" + lines.replace(';', '\n'), Imported.Status.PARTIAL))
                .contains("leftovers");
    }

    @Test
    void anUnanswerableTestIsALeftoverOnlyWhereItMatters() throws IOException {
        assertThat(convert("CMakePackage", """
                        variant("x", default=False)
                        def cmake_args(self):
                            args = ["-DKEPT=1"]
                            if os.path.exists("a") and "+x" in self.spec:
                                args.append("-DA=1")
                            if self.spec.satisfies("os=centos7 %nvhpc"):
                                args.append("-DOLD=1")
                            if "opt" in str(self.prefix) and self.spec.satisfies("@2:"):
                                args.append("-DCLANG=1")
                            return args
                        """, Imported.Status.PARTIAL))
                .contains(
                        "line = 11, reason = \"a setting that depends on which files exist is not supported\", when = \"+x\"",
                        "line = 13, reason = \"a condition on the Linux distribution is not supported\", when = \"%nvhpc\"",
                        "line = 15, reason = \"it computes with a value that only the build knows\", when = \"@2:\"",
                        "\"-DKEPT=1\"]");
    }

    @Test
    void aFolderJoinsASearchPathWhetherOrNotItExists() throws IOException {
        String recipe = """
                def setup_run_environment(self, env):
                    if os.path.exists(self.prefix.plugins):
                        env.%s
                """;
        assertThat(clean("CMakePackage", recipe.formatted("prepend_path('PLUGIN_PATH', self.prefix.plugins)")))
                .contains("PLUGIN_PATH = \"{{prefix}}/plugins\"");

        for (String other : List.of(
                "prepend_path('PLUGIN_PATH', self.prefix.lib)",
                "prepend_path('LD_PRELOAD', self.prefix.plugins)",
                "set('PLUGIN_PATH', self.prefix.plugins)")) {
            convert("CMakePackage", recipe.formatted(other), Imported.Status.PARTIAL);
        }
    }
}
