package dev.hpcmaven.importers.rpm;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RpmFormatTest {
    private static final String SPEC = """
            # Copyright the Wavelet authors
            %define ohpc_compiler_dependent 1
            %define ohpc_mpi_dependent 1
            %include %{_sourcedir}/OHPC_macros
            %define pname wavelet
            Name: %{pname}-%{compiler_family}-%{mpi_family}%{PROJ_DELIM}
            Version: 1.4
            License: MIT
            Source0: https://example.org/%{pname}-%{version}.tar.gz#/renamed.tar.gz
            Patch1: level-one.patch
            Patch2: arm.patch
            BuildRequires: gcc-c++ zlib-devel, cmake%{PROJ_DELIM}
            %ifarch x86_64
            BuildRequires: pnetcdf-%{compiler_family}-%{mpi_family}%{PROJ_DELIM} >= 1.12
            %endif
            Requires: perl(Getopt::Long)
            %define install_path %{OHPC_LIBS}/%{compiler_family}/%{pname}/%version
            %description
            Transforms signals.
            %prep
            %setup -q
            %patch -P 1 -p1
            %ifnarch x86_64
            %patch2
            %endif
            %build
            %ohpc_setup_compiler
            ./configure --prefix=%{install_path} \\
            %if "%{compiler_family}" == "intel" && "%{mpi_family}" == "impi"
              --vendor \\
            %else
              --portable \\
            %endif
              --shared
            %install
            make DESTDIR=%{buildroot} install
            mkdir -p %{buildroot}%{OHPC_MODULEDEPS}/%{pname}
            cat << EOF > %{buildroot}%{OHPC_MODULEDEPS}/%{pname}/%{version}
            #%Module1.0
            prepend-path PATH %{install_path}/bin
            prepend-path INCLUDE %{install_path}/include
            setenv %{PNAME}_LIB %{install_path}/lib
            EOF
            """;

    @TempDir
    Path folder;

    private Outcome convert(String spec) throws IOException {
        return Outcome.of(new RpmFormat(), folder, "SPECS/wavelet.spec", spec, "SOURCES/level-one.patch", "a patch\n");
    }

    @Test
    void conditionalsBecomeConditions() throws IOException {
        Outcome outcome = convert(SPEC);
        assertThat(outcome.leftovers()).isEmpty();
        assertThat(outcome.text("wavelet"))
                .contains(
                        "# Copyright the Wavelet authors",
                        "\"https://example.org/wavelet-{{version}}.tar.gz\"",
                        "{ spec = \"parallel-netcdf@1.12:\", when = \"target=x86_64:\" }",
                        "{ spec = \"cmake\", type = \"build\" }",
                        "{ spec = \"perl\", type = \"run\" }",
                        "{ file = \"arm.patch\", strip = 0, when = \"target=aarch64:\" }",
                        "${WHEN_ONEAPI_INTEL_MPI:+--vendor}",
                        "${UNLESS_ONEAPI_INTEL_MPI:+--portable}",
                        "{ value = \"yes\", when = \"%oneapi ^intel-mpi\" }",
                        "WAVELET_LIB = \"{{prefix}}/lib\"",
                        "INCLUDE = \"{{prefix}}/include\"")
                .doesNotContain("gcc-c", "/opt/ohpc", "PATH =");
        assertThat(outcome.packages().resolve("wavelet/level-one.patch")).hasContent("a patch");
        assertThat(outcome.report().recipes().get(0).missing()).containsExactly("arm.patch");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            "%compiler_family" != "intel" && "%mpi_family" != "impi"  ; unless_any = ["%oneapi", "^intel-mpi"]
            "%compiler_family" == "intel" && "%mpi_family" != "impi"  ; when = "%oneapi", unless = "^intel-mpi"
            "%compiler_family" == "llvm" || "%{_arch}" == "aarch64"   ; when_any = ["%clang", "target=aarch64:"]
            "%mpi_family" == "mpich" && !("%_arch" == "aarch64")      ; when = "target=x86_64: ^mpich"
            """)
    void aConditionAlsoCoversFamiliesThatOpenHpcLacks(String test, String condition) throws IOException {
        assertThat(convert(SPEC + "%if " + test + "\n%fdupes\n%endif\n").text("wavelet"))
                .contains("%fdupes\", " + condition + " }");
    }

    @Test
    void aSpecAsItIsSavedOrPastedGivesTheSame() throws IOException {
        String clean = convert(SPEC).text("wavelet");
        assertThat(convert("\uFEFF" + SPEC.replace("\n", "\r\n").replace("  --", "\u00A0\u00A0--"))
                        .text("wavelet"))
                .isEqualTo(clean);
        assertThat(convert("\nView file\n" + SPEC).leftovers())
                .singleElement()
                .asString()
                .startsWith("2: page text at line 2");
    }

    @Test
    void blanksAtTheEndsOfLinesBreakNoContinuationAndNoHereDocument() throws IOException {
        Outcome padded = convert((SPEC + "touch after\n").replace("\n", " \t\n"));
        assertThat(padded.leftovers()).isEmpty();
        assertThat(padded.text("wavelet"))
                .contains("${WHEN_ONEAPI_INTEL_MPI:+--vendor} \\\n", "touch after", "INCLUDE = ")
                .doesNotContain("\\ ");
    }

    @Test
    void aShellMacroIsNotRunAndBlocksOnlyTheBuildsThatReachIt() throws IOException {
        Path witness = folder.resolve("witness");
        Outcome outcome = convert(SPEC + "%ifarch aarch64\necho %(touch " + witness + ")\n%endif\n");
        assertThat(witness).doesNotExist();
        assertThat(outcome.text("wavelet"))
                .contains("line = 45, reason = \"a macro that runs a shell or Lua\", when = \"target=aarch64:\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cp %{SOURCE1} .                  | a second source file
            %fdupes .                        | the unknown macro %fdupes
            ls $MKLROOT                      | the variable MKLROOT, which the spec does not set
            touch %{buildroot}/etc/wavelet   | a file that is installed outside the prefix
            %post                            | a scriptlet, which RPM runs on the installed system
            """)
    void whatDoesNotComeAcrossIsALeftover(String line, String reason) throws IOException {
        assertThat(convert(SPEC + line + "\n").leftovers()).containsExactly("44: " + reason);
    }

    @Test
    void macrosThatNeverEndAreRefused() throws IOException {
        assertThat(convert("%define a %{a}\n%a\n" + SPEC).leftovers())
                .singleElement()
                .asString()
                .contains("2: macros are nested more than 64 deep");
        String doubling = IntStream.range(0, 40)
                .mapToObj(i -> "%define m" + i + " %m" + (i + 1) + "%m" + (i + 1) + "\n")
                .collect(joining());
        assertThat(convert(doubling + "%m0\n" + SPEC).leftovers())
                .singleElement()
                .asString()
                .contains("expand to more than 8 MiB");
        assertThat(convert(SPEC + "%if 1\n").leftovers())
                .singleElement()
                .asString()
                .contains("has no %endif");
    }
}
