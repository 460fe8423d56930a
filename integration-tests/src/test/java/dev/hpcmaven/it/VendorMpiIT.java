package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Intel's and Cray's programs are scripts that read the variables which their manuals name. */
class VendorMpiIT {
    @TempDir
    Path folder;

    private Project stack(String mpi, String keys, String site) throws IOException {
        Host host = Host.create(folder.resolve("login"));
        host.site(site + "[[external]]\nspec = '" + mpi + "'\nprefix = '" + folder.resolve("mpi") + "'\n");
        return Project.create(host, "stack", "specs = ['app']\nproviders.mpi = '" + mpi + "'\n" + keys)
                .descriptor("app", """
                        languages = ["c", "fortran"]
                        depends = ["mpi"]
                        versions."1" = {}
                        [build]
                        system = "script"
                        options = ["mpi"]
                        steps = [{ shell = '{ $CC --who; $FC --who; } >$PREFIX/said' }]
                        """)
                .locked();
    }

    private static String said(Project project) throws IOException {
        project.mvn("install").succeeds();
        return project.activated("cat $APP_DIR/said");
    }

    private void crayMpich() throws IOException {
        Path include = Files.createDirectories(folder.resolve("mpi/include"));
        Files.writeString(include.resolve("mpi.h"), "");
        Files.writeString(include.resolve("cray_version.h"), "#define CRAY_MPICH_VERSION 8.1.28.29\n");
    }

    @Test
    void intelsWrappersKnowTheirRootAndTheBuildsCompilers() throws IOException {
        Shell.writeScript(
                folder.resolve("mpi/bin/mpiexec"),
                "echo 'Intel(R) MPI Library for Linux* OS, Version 2021.12 Build 1'\n");
        for (String name : new String[] {"mpicc", "mpicxx", "mpifc"}) {
            Shell.writeScript(
                    folder.resolve("mpi/bin/" + name),
                    "test -x \"$I_MPI_ROOT/bin/mpiexec\" && echo ${I_MPI_CC##*/} ${I_MPI_F77##*/} ${I_MPI_F90##*/}\n");
        }
        Project project = stack("intel-mpi", "", "");

        assertThat(said(project)).isEqualTo("gcc gfortran gfortran\n".repeat(2));
        project.activated("mpifc");
    }

    @Test
    void underPlainGccCrayMpichIsCalledThroughItsWrappers() throws IOException {
        crayMpich();
        Project project = stack("cray-mpich", "", "");
        assertThat(project.mvn("install").fails()).contains("cray-mpich@8.1.28 has no mpicc", "cc = \"cc\"");

        Shell.writeScript(folder.resolve("mpi/bin/mpicc"), "echo mpicc ${MPICH_CC##*/}\n");
        Shell.writeScript(folder.resolve("mpi/bin/mpifort"), "echo mpifort ${MPICH_FC##*/}\n");

        assertThat(said(project)).isEqualTo("mpicc gcc\nmpifort gfortran\n");
    }

    @Test
    void craysDriversLinkMpiThemselvesAndCompileForTheStacksTarget() throws IOException {
        crayMpich();
        Shell.writeScript(folder.resolve("mpi/bin/mpicc"), "exit 1\n");
        for (String driver : new String[] {"cc", "CC", "ftn"}) {
            Shell.writeScript(folder.resolve("craype/bin/" + driver), """
                    case "$*" in *-march* | *prefix-map*) exit 1 ;; --version) echo 'Cray clang version 17.0.1' ;;
                      *--who*) echo ${0##*/} $CRAY_CPU_TARGET ;; esac
                    """);
        }
        String site = "[[external]]\nspec = 'cce'\nprefix = '" + folder.resolve("craype") + "'\n";

        assertThat(said(stack("cray-mpich", "compiler = 'cce'\ntarget = 'zen3'", site)))
                .isEqualTo("cc x86-milan\nftn x86-milan\n");
    }
}
