package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other compilers and build tools than the machine's, each for real. */
class CompilersIT {
    private static final String MIXED = "compiler = '%c,cxx=clang %fortran=gcc'";

    @TempDir
    Path folder;

    private Host host;

    @BeforeEach
    void logIn() throws IOException {
        host = Host.create(folder);
    }

    /** A Fortran library, and programs in C, C++ and Fortran, in a project for CMake 2.8. */
    private Project stack(String keys, String site) throws IOException {
        host.site(site);
        Project project = Project.create(host, "stack", "target = 'x86_64_v3'\nspecs = ['three']\n" + keys);
        project.write("sources/three/CMakeLists.txt", """
                cmake_minimum_required(VERSION 2.8)
                project(three C CXX Fortran)
                add_compile_options(-g)
                add_library(twice SHARED twice.f90)
                add_executable(in-c main.c)
                add_executable(in-cxx main.cc)
                add_executable(in-fortran main.f90)
                target_link_libraries(in-c twice)
                target_link_libraries(in-fortran twice)
                install(TARGETS twice in-c in-cxx in-fortran LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
                """);
        project.write("sources/three/twice.f90", """
                module doubling
                contains
                  integer function twice(n) bind(c)
                    integer, value :: n
                    character(8) :: text
                    write (text, '(I8)') 2 * n
                    read (text, *) twice
                  end function
                end module
                """);
        project.write("sources/three/main.f90", "use doubling\nprint '(I0)', twice(21)\nend\n");
        project.write("sources/three/main.c", """
                #include <stdio.h>
                #if !defined __AVX2__ || defined __AVX512F__
                #error not for x86_64_v3
                #endif
                int twice(int);
                int main(void) { printf("%d\\n", twice(21)); return !*__FILE__; }
                """);
        project.write("sources/three/main.cc", """
                #include <iostream>
                int main(int count, char **) { std::cout << 42 << std::endl; if (count > 1) std::cout << __FILE__; }
                """);
        return project.descriptor("three", """
                        languages = ["c", "c++", "fortran"]
                        versions."1" = { urls = "file:source.tar.gz" }
                        build.system = "cmake"
                        """).pack("three").locked();
    }

    /** Returns the output of the install. */
    private static String buildsRunsAndAudits(Project project) throws IOException {
        String output = project.mvn("install").succeeds();
        assertThat(project.activated("in-c; in-cxx; in-fortran")).isEqualTo("42\n42\n42\n");
        assertThat(project.mvn("hpc:audit").succeeds()).contains("three@1: identical");
        return output;
    }

    private static String madeBy(Project project, String file) throws IOException {
        return project.activated("strings $THREE_DIR/" + file);
    }

    private static String tool(String name, String tool) {
        return "[[external]]\nspec = '" + name + "'\nprefix = '" + Tools.prefix(tool) + "'\n";
    }

    @Test
    void gcc7WithMake42BuildsWithoutTheOptionsThatItLacks() throws IOException {
        Project project = stack("", Tools.gcc("gcc-7") + tool("make", "make-4.2"));

        assertThat(buildsRunsAndAudits(project))
                .contains("gcc@7.5.0 has no -ffile-prefix-map", "An audit finds the same bytes unless")
                .doesNotContain("jobserver");

        project.edit("stack.toml", "x86_64_v3", "zen4");
        assertThat(project.locked().mvn("install").fails())
                .contains("gcc@7.5.0 cannot compile for zen4", "write target = \"zen\"");
    }

    @Test
    void theNewestGccBuildsAnOldProjectWithCmake4AndMake44() throws IOException {
        Project project = stack("", Tools.gcc("gcc-newest") + tool("cmake", "cmake-4") + tool("make", "cmake-4"));

        assertThat(buildsRunsAndAudits(project)).doesNotContain("-ffile-prefix-map", "jobserver");
        assertThat(project.read("target/hpc/report.json")).containsPattern("\"version\": \"4\\.[\\d.]+\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"make-4.2", "cmake-4"})
    void theMakesOfTwoPackagesShareTheJobs(String prefixWithMake) throws IOException {
        host.site(tool("make", prefixWithMake));
        Path running = Files.createDirectory(folder.resolve("running"));
        Project project = Project.create(host, "stack", "specs = ['left', 'right']");
        project.write("Makefile", """
                all: 1 2 3 4 5 6
                1 2 3 4 5 6:
                \tmark=$$(mktemp -p %1$s); ls %1$s | wc -l >>%1$s.counts; sleep 1; rm $$mark
                """.formatted(running));
        for (String name : List.of("left", "right")) {
            project.descriptor(name, """
                    languages = []
                    depends = [{ spec = "make", type = "build" }]
                    versions."1" = {}
                    build.system = "script"
                    build.steps = [{ shell = "make -f %s/Makefile && make --version >$PREFIX/make", parallel = true }]
                    """.formatted(project.folder()));
        }

        project.locked().mvn("install", "-T2", "-Dhpc.jobs=3").succeeds();

        assertThat(project.activated("cat $LEFT_DIR/make")).containsPattern("GNU Make 4\\.[24]");
        assertThat(Files.readAllLines(folder.resolve("running.counts")))
                .hasSize(12)
                .contains("3")
                .isSubsetOf("1", "2", "3");
    }

    @Test
    void clangTakesFortranFromGcc() throws IOException {
        Host.needs("clang-15", "gfortran");
        Project project = stack(MIXED, "");

        buildsRunsAndAudits(project);

        assertThat(madeBy(project, "bin/in-cxx")).contains("clang version");
        assertThat(madeBy(project, "lib/libtwice.so")).contains("GNU Fortran", "-march=x86-64-v3");
    }

    @Test
    @EnabledIfSystemProperty(named = "it.allCompilers", matches = "true")
    void gcc8MapsPathsButHasNoLevels() throws IOException {
        assertThat(buildsRunsAndAudits(stack("", Tools.gcc("gcc-8")))).doesNotContain("-ffile-prefix-map");
    }

    @Test
    @EnabledIfSystemProperty(named = "it.allCompilers", matches = "true")
    void condasClangTakesFortranFromItsGcc() throws IOException {
        Project project = stack(MIXED, tool("clang", "clang") + Tools.gcc("gcc-newest"));

        buildsRunsAndAudits(project);

        assertThat(madeBy(project, "bin/in-cxx")).contains("clang version");
    }

    @Test
    @EnabledIfSystemProperty(named = "it.allCompilers", matches = "true")
    void flangIsFoundUnderItsOldNameBehindTheUsersLibraryPath() throws IOException {
        Path llvm = Tools.prefix("llvm-19");
        host.environment.put("PATH", llvm + "/usr/lib/llvm-19/bin:" + System.getenv("PATH"));
        host.environment.put("LD_LIBRARY_PATH", folder + ":" + llvm + "/usr/lib/x86_64-linux-gnu");

        Project project = stack("compiler = 'clang@19'", "");

        assertThat(project.mvn("install").succeeds())
                .containsPattern("clang@19[\\d.]+ has no -ffile-prefix-map for fortran,");
        assertThat(project.activated("in-c; in-cxx; in-fortran")).isEqualTo("42\n42\n42\n");
    }
}
