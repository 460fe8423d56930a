package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recipes of other tools, from {@code hpc:import} to programs that run. */
class ImportIT {
    private static final String EASYCONFIG = """
            easyblock = '%s'
            name = '%s'
            version = '1.0'
            homepage = 'https://example.org'
            description = "Greets."
            toolchain = {'name': 'ours', 'version': '1'}
            source_urls = ['%s']
            sources = ['greet-%%(version)s.tar.gz']
            """;

    private static final String SPEC = """
            %define ohpc_mpi_dependent 0
            %include %{_sourcedir}/OHPC_macros
            %define pname from-rpm
            Name: %{pname}%{PROJ_DELIM}
            Version: 1.0
            Source0: greet-%{version}.tar.gz
            BuildRequires: make
            %define install_path %{OHPC_LIBS}/%{pname}/%version
            %prep
            %setup -q -n greet-%{version}
            %build
            ./configure --prefix=%{install_path} \\
            %if "%{compiler_family}" == "intel"
                wrong \\
            %else
                rpm \\
            %endif
                unused
            make %{?_smp_mflags}
            %install
            rm -rf %{buildroot}
            make DESTDIR=$RPM_BUILD_ROOT install
            mv %{buildroot}%{install_path}/bin/{greet,from-rpm}
            cat << EOF > %{buildroot}%{OHPC_MODULES}/%{pname}/%{version}
            setenv %{PNAME}_MODE quiet
            EOF
            """;

    @Test
    void importedRecipesBuildOnceTheirLeftoversAreSettled(@TempDir Path folder) throws IOException {
        Project project = Project.create(
                Host.create(folder), "imported", "specs = [\"greet\", \"copied\", \"from-rpm\", \"from-spack\"]\n");
        writeRecipes(project);
        project.descriptor("from-spack", "# Written by the site.\n");

        String[] command = {"hpc:import", "-Dhpc.from=recipes", "-Dhpc.toolchains=ours=GCCcore"};
        assertThat(project.mvn(command).succeeds()).contains("3 clean, 1 partial, 0 failed.", "left alone: 1");
        assertThat(project.read("packages/from-spack/package.toml")).contains("Written by the site");
        project.sh("rm -r packages/from-spack").succeeds();
        project.mvn(command).succeeds();

        assertThat(project.locked().mvn("install").fails()).contains("copied.eb:9", "the parameter osdependencies");
        project.sh("sed -i '/^leftovers = \\[$/,/^]/d; /^leftovers/d' packages/copied/package.toml")
                .succeeds();
        project.locked().mvn("install").succeeds();
        assertThat(project.activated("greet; copied; from-rpm; from-spack; echo $FROM_RPM_MODE")
                        .lines())
                .containsExactly("goodbye easybuild", "hello copy", "hello rpm", "hello spack", "quiet");
    }

    @Test
    void aBuildRunsWhatItLinksToABuildDependencyAndIsWarnedOfTheMachinesLibraries(@TempDir Path folder)
            throws IOException {
        Project project = Project.create(Host.create(folder), "linked", "specs = [\"user\"]\n")
                .library("probe");
        project.write("greet-1.0/Makefile", """
        all:
        \techo 'int probe(void); int main(void) { return !probe(); }' | $(CC) -xc - -lprobe -o try && ./try
        \techo 'int stray(void) { return 0; }' | $(CC) -xc - -shared -fPIC -o libstray.so
        \techo 'int stray(void); int main(void) { return stray(); }' | $(CC) -xc - -L. -lstray -o user
        """);
        project.write("recipes/user.eb", EASYCONFIG.formatted("MakeCp", "User", "file:" + project.folder()) + """
                builddependencies = [('probe', '1.0')]
                files_to_copy = [(['user'], 'bin')]
                sanity_check_paths = {'files': ['bin/user'], 'dirs': []}
                """);
        project.sh("tar czf greet-1.0.tar.gz greet-1.0").succeeds();
        project.mvn("hpc:import", "-Dhpc.from=recipes", "-Dhpc.toolchains=ours=GCCcore")
                .succeeds();

        assertThat(project.locked().mvn("install").succeeds())
                .contains("[WARNING] user@1.0", "bin/user needs libstray.so", "libraries = [\"libstray.so*\"]");
    }

    @Test
    void aSpackEnvironmentBecomesTheStackOfANewProject(@TempDir Path folder) throws IOException {
        Host host = Host.create(folder);
        Project project = new Project(host, host.folder.resolve("new"));
        writeRecipes(project);
        project.write("spack.yaml", "spack:\n  specs: [from-spack, absent]\n  view: true\n");
        String[] command = {Host.PLUGIN + ":import", "-Dhpc.from=spack.yaml", "-Dhpc.recipes=recipes"};
        assertThat(project.mvn(command).fails()).contains("Start one with", ":init");
        project.mvn(Host.PLUGIN + ":init").succeeds();

        assertThat(project.mvn(command).succeeds())
                .containsSubsequence(
                        "stack.toml: updated", "spack.yaml:3: spack.view", "1 of 2 specs are ready.", "1  absent");

        project.locked().mvn("install").succeeds();
        assertThat(project.activated("from-spack")).isEqualTo("hello spack\n");
    }

    private static void writeRecipes(Project project) throws IOException {
        project.write("greet-1.0/greet.c", "#include <stdio.h>\nint main(void) { return puts(\"hello \" WHO) < 0; }\n");
        project.write(
                "greet-1.0/configure", "#!/bin/sh\nprintf 'where=%s\\nWHO=%s\\n' \"${1#*=}\" \"$2\" >config.mk\n");
        project.write("greet-1.0/Makefile", """
                -include config.mk
                NAME = greet
                greet:
                \t$(CC) $(CFLAGS) -DWHO='"$(WHO)"' greet.c -o greet
                install:
                \tinstall -D greet $(DESTDIR)$(where)/bin/$(NAME)
                """);
        String sources = "file:" + project.folder().resolve("recipes/SOURCES");
        project.write("recipes/greet.patch", """
                --- greet-1.0.orig/greet.c
                +++ greet-1.0/greet.c
                @@ -1,2 +1,2 @@
                 #include <stdio.h>
                -int main(void) { return puts("hello " WHO) < 0; }
                +int main(void) { return puts("goodbye " WHO) < 0; }
                """);
        project.write("recipes/greet.eb", EASYCONFIG.formatted("ConfigureMake", "Greet", sources) + """
                patches = ['greet.patch']
                configopts = ['first', 'easybuild']
                sanity_check_paths = {'files': ['bin/greet'], 'dirs': []}
                sanity_check_commands = ['greet | grep goodbye', 'cd / && ! greet | grep hello']
                """);
        project.write("recipes/copied.eb", EASYCONFIG.formatted("MakeCp", "Copied", sources) + """
                osdependencies = ['libc6-dev']
                prebuildopts = 'sed -i "s/^NAME.*/CC = $CC/" Makefile && '
                buildopts = 'WHO=copy CC="$CC"'
                files_to_copy = [([('greet', 'copied')], 'bin'), '*.c']
                sanity_check_paths = {'files': ['bin/copied', 'greet.c'], 'dirs': []}
                """);
        project.write("recipes/SPECS/from-rpm.spec", SPEC);
        String digest = project.sh("mkdir recipes/SOURCES && chmod +x greet-1.0/configure"
                        + " && tar cz greet-1.0 | tee recipes/SOURCES/greet-1.0.tar.gz | sha256sum")
                .succeeds()
                .substring(0, 64);
        project.write("recipes/from-spack/package.py", """
                from spack.package import *


                class FromSpack(AutotoolsPackage):
                    url = "%s/greet-1.0.tar.gz"
                    version("1.0", sha256="%s")
                    depends_on("c", type="build")
                    install_targets = ["install", "NAME=from-spack"]

                    def configure_args(self):
                        return ["spack"]

                    def setup_build_environment(self, env):
                        env.set("CFLAGS", "-Werror -Werror=cpp -DTWICE=1 -DTWICE=2")
                """.formatted(sources.replace("file:", "file://"), digest));
    }
}
