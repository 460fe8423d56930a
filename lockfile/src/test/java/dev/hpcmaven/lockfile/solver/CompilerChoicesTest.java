package dev.hpcmaven.lockfile.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Truth;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fortran from another compiler, and flags in specs. */
class CompilerChoicesTest {
    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder)
                .add("lib", "1")
                .add("tool", "1")
                .add("data", "1", "languages = []")
                .add(
                        "app",
                        "1",
                        "languages = ['c', 'fortran']",
                        "depends = ['lib', { spec = 'tool', type = 'build' }]");
    }

    private Instance app() {
        return Selection.of(
                        project.lock(),
                        project.lock().graphs().get(0),
                        project.open().catalogue())
                .named("app")
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %c,cxx=clang %fortran=gcc | app                                    | clang | gcc
            clang@15 %fortran=gcc@12  | app                                    | clang | gcc
            gcc                       | app %[virtuals=c,cxx] clang %fortran=gcc | clang | gcc
            gcc                       | app %fortran=nvhpc                     | gcc   | nvhpc
            gcc %fortran=nvhpc        | app %c,cxx,fortran=gcc                 | gcc   | gcc
            """)
    void fortranCanComeFromAnotherCompiler(String stack, String spec, String c, String fortran) {
        project.solve("compiler = '" + stack + "'", "specs = ['" + spec + "']");

        assertThat(app().compiler(Language.C).orElseThrow().name()).isEqualTo(c);
        assertThat(app().compiler(Language.FORTRAN).orElseThrow().name()).isEqualTo(fortran);
        assertThat(app().satisfies(Spec.parse("%fortran=" + fortran))).isEqualTo(Truth.TRUE);
        assertThat(app().satisfies(Spec.parse("%" + fortran))).isEqualTo(Truth.of(c.equals(fortran)));
        assertThat(Spec.parse(Spec.parse(spec).toString())).isEqualTo(Spec.parse(spec));
    }

    @Test
    void theNearestFlagsWinAndKeepTheirOrderAndCommas() {
        assertThat(project.solve(
                        "specs = [\"app cflags==-O3 ldflags='-Wl,-z,now  -s' ^lib fflags=-g\", 'data']",
                        "require = ['cflags=-O1']"))
                .containsExactly(
                        "app@1 cflags=-O3 ldflags='-Wl,-z,now -s'",
                        "data@1",
                        "lib@1 cflags=-O3 fflags=-g",
                        "tool@1 cflags=-O1");
    }

    @Test
    void flagsRebuildThePackageAndItsDependents() {
        project.solve("specs = ['app']");
        String app = project.lock().node("app").hash();
        String tool = project.lock().node("tool").hash();

        project.solve("specs = ['app']", "require = ['lib cflags=-g']");

        assertThat(project.lock().node("app").hash()).isNotEqualTo(app);
        assertThat(project.lock().node("tool").hash()).isEqualTo(tool);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'app %c=clang %cxx=gcc'              | C and C++ must have one compiler
            'app %ada=gcc'                       | expected c, cxx or fortran
            'app cflags=-march=native'           | cannot ask for "native"
            'data cflags=-g'                     | it compiles nothing
            'make cflags=-g'                     | it comes from the machine
            'app ^lib cflags=-g', 'lib cflags=-O3' | are for one package
            """)
    void whatCannotWorkIsRefused(String specs, String reason) {
        assertThat(project.refusal("specs = [" + specs + "]")).contains(reason);
    }
}
