package dev.hpcmaven.lockfile.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mpip@3.5 +setjmp ~bfd maxargs=64 %gcc ^mpich | mpip@3.5~bfd+setjmp maxargs=64 %gcc ^mpich
            a x=True y=false -z                          | a+x~y~z
            py-a\u00a0@1:\t+x                            | py-a@1:+x
            a arch=90,80                                 | a arch=80,90
            a flags="-O2 -g"                             | a flags='-O2 -g'
            a%gcc@12+x^b@2~y%clang                       | a+x %gcc@12 ^b@2~y %clang
            a++x --y n==2 +z                             | a+z++x~~y n==2
            a ^[virtuals=lapack,blas]b ^mpi=c@2          | a ^[virtuals=blas,lapack] b ^[virtuals=mpi] c@2
            target=x86_64: platform=linux                | platform=linux target=x86_64:
            """)
    void readsSpacksSyntaxAndWritesItBack(String text, String canonical) {
        assertThat(Spec.parse(text)).hasToString(canonical).isEqualTo(Spec.parse(canonical));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a+x~x    | "x" is given twice
            a@1 @2   | "@" is given twice
            a ^      | expected a package name after ^
            a b      | found "b"
            a+++x    | found "+++x"
            a x===1  | found "x===1"
            a ^[x] b | expected a package name after ^
            a@       | found "@"
            +x       | must begin with the name of a package
            """)
    void namesWhatIsWrong(String text, String problem) {
        assertThatThrownBy(() -> Spec.parseNamed(text))
                .hasMessageContaining("\"" + text + "\"")
                .hasMessageContaining(problem);
    }

    @Test
    void refusesAnEndlessSpec() {
        assertThatThrownBy(() -> Spec.parse("a" + " ^b".repeat(4000)))
                .hasMessage("a spec may be at most 10000 characters long.");
    }

    @ParameterizedTest
    @CsvSource({"+a, TRUE", "~a, FALSE", "m=b, TRUE", "m=d, FALSE", "+absent, FALSE", "~absent, FALSE"})
    void variantsHoldAsInSpack(String wanted, Truth truth) {
        assertThat(Spec.parse(wanted).variants().holdFor(Spec.parse("+a m=b,c").variants(), Truth.FALSE))
                .isEqualTo(truth);
    }

    @ParameterizedTest
    @CsvSource({
        "target=x86_64:, true",
        "target=x86_64, false",
        "target=x86-64-v3, true",
        "target=x86_64_v4:, false",
        "'target=aarch64:,x86_64_v2:', true",
        "platform=darwin, false"
    })
    void matchesTargets(String spec, boolean allowed) {
        assertThat(Spec.parse(spec).allows(Target.X86_64_V3)).isEqualTo(allowed);
    }
}
