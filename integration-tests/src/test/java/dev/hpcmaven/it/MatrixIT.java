package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixIT {
    private static final String HELLO = """
            #include <mpi.h>
            #include <stdio.h>
            #ifdef __clang__
            #define COMPILER "clang"
            #else
            #define COMPILER "gcc"
            #endif
            int main(int argc, char **argv) {
              int rank, size, length;
              char library[MPI_MAX_LIBRARY_VERSION_STRING];
              MPI_Init(&argc, &argv);
              MPI_Comm_rank(MPI_COMM_WORLD, &rank);
              MPI_Comm_size(MPI_COMM_WORLD, &size);
              MPI_Get_library_version(library, &length);
              printf("rank %d of %d, %s, %.5s\\n", rank, size, COMPILER, library);
              return MPI_Finalize();
            }
            """;
    private static final String LAUNCH = """
            export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
            export OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 UCX_TLS=self,sm
            mpiexec -n 2 hello
            """;
    private static final Map<String, String> LIBRARIES = Map.of("openmpi", "Open ", "mpich", "MPICH");

    @Test
    void eachCompilerAndMpiLoadsInBothToolsAndLayoutsAndRunsOnTwoRanks(@TempDir Path folder) throws IOException {
        ModuleTool.needsAll();
        Host.needs("clang-15", "mpicc.openmpi", "mpicc.mpich");
        Project project = Project.create(Host.create(folder), "matrix", """
                externals = ["openmpi", "mpich"]
                [[matrix]]
                specs = ["hello"]
                compilers = ["gcc", "clang"]
                mpi = ["openmpi", "mpich"]
                [modules]
                layout = "flat"
                defaults = ["hello %gcc ^mpich"]
                """);
        project.script(
                "hello",
                "languages = [\"c\"]\ndepends = [\"mpi\"]\nbuild.options = [\"mpi\"]",
                "cat > hello.c <<'END'\n" + HELLO + "END\nmkdir -p $PREFIX/bin\n$CC hello.c -o $PREFIX/bin/hello");
        project.locked().mvn("install").succeeds();

        assertRanks(project.activated(LAUNCH), "gcc", "mpich");
        assertEachRuns(project, "module load hello/1-%s-%s\n");
        for (ModuleTool tool : ModuleTool.values()) {
            assertRanks(tool.run(project, "module load hello\n" + LAUNCH).succeeds(), "gcc", "mpich");
        }

        project.edit("stack.toml", "flat", "hierarchy");
        project.mvn("install").succeeds();

        assertThat(project.reported("action")).containsEntry("hello", "present present present present");
        assertEachRuns(project, "module load %s %s hello/1\n");
        assertThat(ModuleTool.LMOD.run(project, "module spider hello/1").succeeds())
                .containsPattern("clang/\\S+ +mpich/");
        for (ModuleTool tool : ModuleTool.values()) {
            assertThat(tool.run(project, "module -t avail").succeeds())
                    .contains("gcc/", "clang/")
                    .doesNotContain("hello", "mpich");
            String loaded = "module load clang\nmodule load openmpi\nmodule load hello\n";
            assertThat(tool.run(project, "module load clang\nmodule load gcc || true\necho \"[$LOADEDMODULES]\"")
                            .succeeds())
                    .containsPattern("\\[(clang|gcc)/[\\d.]+]");
            assertThat(tool.run(project, loaded + "mpicc --version").succeeds()).contains("clang version");
            assertThat(tool.run(project, loaded + "module unload clang\necho \"[$(command -v hello)]\"")
                            .succeeds())
                    .contains("[]");
            assertRanks(
                    tool.run(project, loaded + "module switch clang gcc\n" + LAUNCH)
                            .succeeds(),
                    "gcc",
                    "openmpi");
        }
    }

    private static void assertEachRuns(Project project, String load) throws IOException {
        for (ModuleTool tool : ModuleTool.values()) {
            for (String compiler : List.of("gcc", "clang")) {
                for (String mpi : LIBRARIES.keySet()) {
                    assertRanks(
                            tool.run(project, load.formatted(compiler, mpi) + LAUNCH)
                                    .succeeds(),
                            compiler,
                            mpi);
                }
            }
        }
    }

    /** The wrong launcher succeeds too, with two worlds of one rank. */
    private static void assertRanks(String output, String compiler, String mpi) {
        String rest = " of 2, " + compiler + ", " + LIBRARIES.get(mpi);
        assertThat(output.lines().filter(line -> line.startsWith("rank ")))
                .as(output)
                .containsExactlyInAnyOrder("rank 0" + rest, "rank 1" + rest);
    }
}
