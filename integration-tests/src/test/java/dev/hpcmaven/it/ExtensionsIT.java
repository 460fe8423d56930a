package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Easyconfigs with several Python, R or Perl projects, each of which needs the one before it to build. */
class ExtensionsIT {
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        ModuleTool.needsAll();
        Host host = Host.create(folder);
        host.environment.put("PATH", "/usr/bin:" + System.getenv("PATH"));
        project = Project.create(host, "stack", "specs = ['suite']\n");
    }

    /** Imports and builds the easyconfig, and gives what a command prints once the bundle is installed elsewhere. */
    private String answer(String easyblock, String rest, String command) throws IOException {
        project.write("suite.eb", """
                easyblock = '%s'
                name = 'Suite'
                version = '1'
                homepage = 'https://example.org'
                description = "Several projects."
                toolchain = {'name': 'GCCcore', 'version': '13.2.0'}
                source_urls = ['file:%s']
                exts_default_options = {'source_urls': source_urls}
                """.formatted(easyblock, project.folder()) + rest);
        project.sh("for each in *-1; do tar czf $each.tar.gz $each; done").succeeds();
        assertThat(project.mvn("hpc:import", "-Dhpc.from=suite.eb").succeeds()).contains("1 clean, 0 partial");
        project.locked().mvn("install", "-T2", "-Dhpc.prefix=first").succeeds();
        project.sh("rm -r first").succeeds();
        project.mvn("install", "-Dhpc.cacheOnly").succeeds();
        return ModuleTool.LMOD.run(project, "module load suite; " + command).succeeds();
    }

    private void pythonProject(String name, String code) throws IOException {
        project.write(name + "-1/" + name + ".py", code);
        project.write(name + "-1/setup.py", """
                exec(open("%1$s.py").read())
                import setuptools
                setuptools.setup(name="%1$s", version="1", py_modules=["%1$s"])
                """.formatted(name));
    }

    /** Debian's wheels stand in for the catalogue's back ends, and the rest is empty. */
    private void whatComesWithPython() throws IOException {
        Host.needs("/usr/bin/python3");
        LanguagesIT.addWheel(project, "setuptools", "");
        LanguagesIT.addWheel(project, "wheel", "");
        for (String name : List.of("flit-core", "packaging", "tomli", "typing-extensions", "setuptools-scm")) {
            project.script("py-" + name, "languages = []", "touch $PREFIX/empty");
        }
    }

    @Test
    void aPythonBundleInstallsItsPatchedExtensionsInOrder() throws IOException {
        whatComesWithPython();
        pythonProject("first", "N = 1\n");
        pythonProject("second", "import first\nN = first.N + 1\n");
        pythonProject("third", "import second\nN = second.N + 1\n");
        project.write("first.patch", "--- a/first.py\n+++ b/first.py\n@@ -1 +1 @@\n-N = 1\n+N = 40\n");

        assertThat(answer("PythonBundle", """
                        exts_list = [
                            ('first', '1', {'patches': ['first.patch']}),
                            ('second', '1', {'preinstallopts': 'export UNUSED=1 && '}),
                            ('third', '1'),
                        ]
                        """, "python3 -c 'import third; print(third.N)'"))
                .isEqualTo("42\n");
    }

    @Test
    void aNativeBuildIsFollowedByItsBindings() throws IOException {
        whatComesWithPython();
        project.write("suite-1/Makefile", "all:\n\tprintf '#!/bin/sh\\necho 42\\n' >answer; chmod +x answer\n");
        pythonProject("binding", "import subprocess\nN = int(subprocess.check_output('answer'))\n");

        assertThat(answer("MakeCp", """
                        sources = [SOURCELOWER_TAR_GZ]
                        files_to_copy = [(['answer'], 'bin')]
                        exts_defaultclass = 'PythonPackage'
                        exts_list = [('binding', '1')]
                        sanity_check_paths = {'files': ['bin/answer'], 'dirs': []}
                        """, "python3 -c 'import binding; print(binding.N)'"))
                .isEqualTo("42\n");
    }

    @Test
    void aBundleOfRPackagesIsOneLibrary() throws IOException {
        Host.needs("R");
        String about =
                "Version: 1.0\nTitle: A\nDescription: A.\nLicense: MIT\nAuthor: A\nMaintainer: A <a@example.org>\n";
        project.write("first-1/DESCRIPTION", "Package: first\n" + about);
        project.write("first-1/NAMESPACE", "export(n)\n");
        project.write("first-1/R/n.R", "n <- 41\n");
        project.write("second-1/DESCRIPTION", "Package: second\nImports: first\n" + about);
        project.write("second-1/NAMESPACE", "import(first)\nexport(m)\n");
        project.write("second-1/R/m.R", "m <- n + 1\n");

        assertThat(answer("Bundle", """
                        exts_defaultclass = 'RPackage'
                        exts_list = ['stats', ('first', '1'), ('second', '1')]
                        modextrapaths = {'R_LIBS_SITE': ''}
                        sanity_check_paths = {'files': [], 'dirs': ['first', 'second']}
                        """, "Rscript -e 'cat(second::m)'")).isEqualTo("42");
    }

    @Test
    void aPerlBundleInstallsItsModulesInOrder() throws IOException {
        Host.needs("/usr/bin/perl");
        String make = "use ExtUtils::MakeMaker; WriteMakefile(NAME => '%s', VERSION => 1);";
        project.write("First-1/Makefile.PL", make.formatted("First"));
        project.write("First-1/First.pm", "package First; sub n { 41 } 1;");
        project.write("Second-1/Makefile.PL", "use First; " + make.formatted("Second"));
        project.write("Second-1/Second.pm", "package Second; use First; sub n { First::n() + 1 } 1;");

        assertThat(answer("PerlBundle", """
                        exts_list = [('First', '1'), ('Second', '1')]
                        sanity_check_paths = {'files': [], 'dirs': ['lib/perl5/site_perl/%(perlver)s']}
                        dependencies = [('Perl', '5.38.0')]
                        """, "perl -e 'use Second; print Second::n()'"))
                .isEqualTo("42");
    }
}
